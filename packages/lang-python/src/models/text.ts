import { def, type Entries, each, properties, pure, type, within } from "./define.ts";

/** The functions of `re` and the methods of a pattern differ only in their parameters. */
function matching(pattern: string, window: string, flags: string): Entries {
  const into = (place: string) => [`${pattern} ~> ${place}`, `string ~> ${place}`];
  const matched = (match: string) => [
    "found: str",
    ...into("found"),
    `found -> ${match}#text`,
    `string -> ${match}.string`,
  ];
  const replaced = (text: string) => [
    "match: re.Match",
    ...matched("match"),
    ...into(text),
    `repl#itself ~> ${text}`,
    `repl(match) ~> ${text}`,
  ];
  const search = `${pattern}, string, ${window}`;
  const substitute = `${pattern}, repl, string, count${flags}`;
  return [
    def(`${each("match fullmatch search", search)} -> re.Match`, ...matched("result")),
    def(`finditer(${search}) -> iterator`, "match: re.Match", ...matched("match"), "match -> result[*]"),
    pure("list[str]", `findall(${search}) split(${pattern}, string, maxsplit${flags})`),
    def(`sub(${substitute}) -> str`, ...replaced("result")),
    def(
      `subn(${substitute}) -> tuple`,
      "text: str",
      "number: int",
      ...replaced("text"),
      ...into("number"),
      "text -> result[0]",
      "number -> result[1]",
    ),
  ].flat();
}

const re = within(
  "re",
  matching("pattern", "flags", ", flags"),
  pure("re.Pattern", "compile(pattern, flags)"),
  pure("str", "escape(pattern)"),
  type("error", { bases: ["Exception"] }),
  type("Pattern", { shape: "scalar" }, matching("self", "pos, endpos", ""), properties(pure("str", "pattern(self)"))),
  type(
    "Match",
    {},
    def("group(self, *groups) __getitem__(self, group, /) -> str", "self#text ~> result"),
    def("groups(self, default) -> tuple", "self#text -> result[*]", "default -> result[*]"),
    def(
      "groupdict(self, default) -> dict",
      "name: str",
      "name -> result#key",
      "self#text -> result[*]",
      "default -> result[*]",
    ),
    pure("str", "expand(self, template)"),
    pure("int", "start(self, group, /) end(self, group, /)"),
    pure("tuple[int]", "span(self, group, /)"),
  ),
);

const string = within(
  "string",
  pure("str", "capwords(s, sep)"),
  type(
    "Template",
    {},
    def("__init__(self, template)", "template -> self.template"),
    def(
      `${each("substitute safe_substitute", "self, mapping, /, **values")} -> str`,
      "self.template ~> result",
      "@text(mapping[*]) ~> result",
      "@text(values[*]) ~> result",
    ),
  ),
  type(
    "Formatter",
    {},
    pure("str", "format(self, format_string, /, *args, **kwargs) vformat(self, format_string, args, kwargs)"),
  ),
);

const textwrap = within(
  "textwrap",
  pure("str", "dedent(text) fill(text, width, **options) shorten(text, width, **options)"),
  pure("list[str]", "wrap(text, width, **options)"),
  def("indent(text, prefix, predicate) -> str", "text ~> result", "prefix ~> result", "predicate(text)"),
  type("TextWrapper", {}, pure("str", "fill(self, text)"), pure("list[str]", "wrap(self, text)")),
);

const escaping = [
  ...within("html", pure("str", "escape(s, quote) unescape(s)")),
  ...within("shlex", pure("str", "quote(s) join(split_command)"), pure("list[str]", "split(s, comments, posix)")),
  ...within("unicodedata", pure("str", "normalize(form, text, /) category(character, /)")),
  ...within("pprint", pure("str", "pformat(object, *layout, **options)")),
  ...within("codecs", def(each("encode decode", "obj, encoding, errors"), "obj ~> result")),
];

export const text = [...re, ...string, ...textwrap, ...escaping];
