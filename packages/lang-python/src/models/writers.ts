/** Objects that keep what they were given and write into it later. */
import { def, each, internal, type, within } from "./define.ts";

/** The file may be a path as well, on which there is no method to call. */
const written = (file: string): string[] => [`text ~> ${file}[*]`, `@dunder(${file}, "write", text)`];

/** Methods that write all their arguments to the file that the object keeps. */
const writing = (names: string) =>
  def(
    each(names, "self, /, *args, **kwargs"),
    "text: str",
    "args[*] ~> text",
    "kwargs[*] ~> text",
    "text ~> self",
    "self#file -> file",
    ...written("file"),
  );

/** A constructor that keeps its parameter `file`. What is read through the object derives from the file. */
const keeping = (params: string, file: string, ...others: string[]) =>
  def(`__init__(self, ${params})`, `${file} -> self#file`, ...[file, ...others].map((name) => `${name} ~> self`));

const rows = (cells: (row: string) => string, one: string, many: string) =>
  [
    [`writerow(self, ${one})`, one],
    [`writerows(self, ${many})`, `@each(${many})`],
  ].flatMap(([signature, row]) =>
    def(signature, "text: str", `${row} -> line`, `@text(${cells("line")}, text)`, '@method(self#file, "write", text)'),
  );

const csv = within(
  "csv",
  def("writer(csvfile, /, *args, **options) -> csv.Writer", "csvfile -> result#file"),
  internal(
    type(
      "Writer",
      {},
      rows((row) => `@each(${row})`, "row", "rows"),
    ),
  ),
  type(
    "DictWriter",
    {},
    def(
      "__init__(self, f, fieldnames, restval, *args, **options)",
      "f -> self#file",
      "fieldnames -> self.fieldnames",
      '@method(f, "write", restval) if restval',
    ),
    def("writeheader(self)", "text: str", "self.fieldnames ~> text", '@method(self#file, "write", text)'),
    rows((row) => `${row}[*]`, "rowdict", "rowdicts"),
  ),
);

const layers = [
  ...within("pickle", type("Pickler", {}, keeping("file, *args, **options", "file"), writing("dump"))),
  ...within(
    "gzip",
    type(
      "GzipFile",
      {},
      keeping("filename, mode, compresslevel, fileobj, mtime", "fileobj", "filename"),
      writing("write"),
    ),
  ),
  ...within("zipfile", type("ZipFile", {}, keeping("file, *args, **options", "file"), writing("write writestr"))),
  ...within(
    "xml.sax.saxutils",
    type(
      "XMLGenerator",
      {},
      keeping("out, *args, **options", "out"),
      writing("characters startElement endElement startElementNS endElementNS processingInstruction"),
    ),
  ),
  ...within(
    "shutil",
    def("copyfileobj(fsrc, fdst, length)", '@method(fsrc, "read") -> data', '@method(fdst, "write", data)'),
  ),
];

const ELEMENT = "xml.etree.ElementTree.Element";

const described = (element: string): string[] => [
  "attributes: dict",
  `tag -> ${element}.tag`,
  "attrib => attributes",
  "extra => attributes",
  `attributes -> ${element}.attrib`,
];

/** Three levels stand for all. A parsed tree has no objects for its elements, so `other` gives them their type. */
const below = (into: string): string[] => [
  `other: ${ELEMENT}`,
  ...["other", "self[*]", "self[*][*]", "self[*][*][*]"].map((found) => `${found} -> ${into}`),
];

const elementTree = within(
  "xml.etree.ElementTree",
  type(
    "Element",
    { shape: "collection" },
    def("__init__(self, tag, attrib, **extra)", ...described("self")),
    def("append(self, subelement, /) insert(self, index, subelement, /)", "subelement -> self[*]"),
    def("extend(self, elements, /)", "@each(elements) -> self[*]"),
    def("remove(self, subelement, /)"),
    def("set(self, key, value, /)", "value -> self.attrib[key]", "key -> self.attrib#key"),
    def("get(self, key, default)", "self.attrib[key] -> result", "default -> result"),
    def("find(self, path, namespaces)", ...below("result")),
    def("findall(self, path, namespaces) iterfind(self, path, namespaces) -> list", ...below("result[*]")),
    def("iter(self, tag) -> iterator", "self -> result[*]", ...below("result[*]")),
  ),
  def(`SubElement(parent, tag, attrib, **extra) -> ${ELEMENT}`, ...described("result"), "result -> parent[*]"),
  def(
    `fromstring(text, parser) XML(text, parser) -> ${ELEMENT}`,
    `child: ${ELEMENT}`,
    "text ~> result",
    "child -> result[*]",
  ),
  def("tostring(element, *args, **options)", "element ~> result"),
  type(
    "ElementTree",
    {},
    def("__init__(self, element, file)", "element -> self#root", "file ~> self"),
    def("getroot(self)", `other: ${ELEMENT}`, "other -> result", "self#root -> result"),
    def("write(self, file_or_filename, *args, **options)", "text: str", "self ~> text", ...written("file_or_filename")),
  ),
);

export const writers = [...csv, ...layers, ...elementTree];
