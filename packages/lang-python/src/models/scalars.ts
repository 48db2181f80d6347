import { def, type Entries, each, properties, pure, since, statics, type, within } from "./define.ts";

/** What `str`, `bytes` and `bytearray` share. `text` is the type that their methods give. */
function textMethods(text: string): Entries {
  return [
    pure(text, each("capitalize lower swapcase title upper", "self")),
    pure(text, each("strip lstrip rstrip", "self, chars, /")),
    pure(text, each("center ljust rjust", "self, width, fillchar, /")),
    pure(text, "zfill(self, width, /) expandtabs(self, tabsize) replace(self, old, new, /, count)"),
    pure(text, "translate(self, table, /, delete)"),
    since(9, pure(text, each("removeprefix removesuffix", "self, affix, /"))),
    pure(`list[${text}]`, `${each("split rsplit", "self, sep, maxsplit")} splitlines(self, keepends)`),
    pure(`tuple[${text}]`, each("partition rpartition", "self, sep, /")),
    pure("int", each("count find rfind index rindex", "self, sub, start, end, /")),
    pure("bool", each("startswith endswith", "self, affix, start, end, /")),
    pure("bool", each("isalnum isalpha isascii isdigit islower isspace istitle isupper", "self")),
    def(`join(self, iterable, /) -> ${text}`, "self ~> result", "@each(iterable) ~> result"),
  ].flat();
}

function binaryMethods(binary: string): Entries {
  return [
    textMethods(binary),
    pure("str", "decode(self, encoding, errors) hex(self, sep, bytes_per_sep)"),
    statics(pure(binary, "fromhex(string, /)"), pure("bytes", "maketrans(old, new, /)")),
  ].flat();
}

const strings = [
  type(
    "str",
    { shape: "scalar" },
    def("__init__(self, object, encoding, errors)", '@text(object, self, "str")'),
    textMethods("str"),
    pure("str", "casefold(self) format_map(self, mapping, /)"),
    pure("bytes", "encode(self, encoding, errors)"),
    pure("bool", each("isdecimal isidentifier isnumeric isprintable", "self")),
    def(
      "format(self, /, *args, **kwargs) -> str",
      "self ~> result",
      "@text(args[*], result)",
      "@text(kwargs[*], result)",
    ),
    statics(pure("dict[str]", "maketrans(old, new, deleted, /)")),
  ),
  type(
    "bytes",
    { shape: "scalar" },
    def("__init__(self, source, encoding, errors)", "source ~> self", '@convert(source, "__bytes__", self)'),
    binaryMethods("bytes"),
  ),
  // These two change in place, so their content is a part. Bytes have no identity: it is only ever derived.
  type(
    "bytearray",
    { shape: "collection" },
    def(
      "__init__(self, source, encoding, errors) extend(self, source, /) append(self, source, /)",
      "source ~> self[*]",
    ),
    def("insert(self, index, item, /)", "item ~> self[*]"),
    def("clear(self)", "clear self[*]"),
    def("remove(self, value, /) reverse(self)"),
    def("copy(self)", "@copy(self) -> result"),
    pure("int", "pop(self, index, /)"),
    binaryMethods("bytes"),
  ),
  type(
    "memoryview",
    { shape: "collection" },
    def("__init__(self, object)", "object -> self.obj", "object ~> self[*]"),
    def("cast(self, format, shape) toreadonly(self)", "self -> result"),
    def("release(self)"),
    pure("bytes", "tobytes(self, order)"),
    pure("list[int]", "tolist(self)"),
    pure("str", "hex(self, sep, bytes_per_sep)"),
    properties(pure("int", each("itemsize nbytes ndim", "self"))),
  ),
];

const conversion = (params: string, ...dunders: string[]) =>
  def(`__init__(self, ${params})`, "x ~> self", ...dunders.map((name) => `@convert(x, "${name}", self)`));

const numbers = [
  type(
    "int",
    { shape: "scalar" },
    conversion("x, /, base", "__int__", "__index__"),
    pure("int", "bit_length(self) conjugate(self)"),
    since(10, pure("int", "bit_count(self)")),
    since(12, pure("bool", "is_integer(self)")),
    pure("bytes", "to_bytes(self, length, byteorder, *, signed)"),
    pure("tuple[int]", "as_integer_ratio(self)"),
    properties(pure("int", each("real imag numerator denominator", "self"))),
    statics(pure("int", "from_bytes(bytes, byteorder, *, signed)")),
  ),
  type("bool", { bases: ["int"] }, def("__init__(self, x, /)", "x#itself ~> self", "@truth(x, self)")),
  type(
    "float",
    { shape: "scalar" },
    conversion("x, /", "__float__", "__index__"),
    pure("float", "conjugate(self)"),
    pure("bool", "is_integer(self)"),
    pure("str", "hex(self)"),
    pure("tuple[int]", "as_integer_ratio(self)"),
    properties(pure("float", "real(self) imag(self)")),
    statics(pure("float", "fromhex(string, /)")),
  ),
  type(
    "complex",
    { shape: "scalar" },
    def("__init__(self, real, imag)", "real ~> self", "imag ~> self", '@convert(real, "__complex__", self)'),
    pure("complex", "conjugate(self)"),
    properties(pure("float", "real(self) imag(self)")),
  ),
];

export const scalars = within("builtins", ...strings, ...numbers);
