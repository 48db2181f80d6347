import { def, each, pure, type, within } from "./define.ts";

/** `default` may be given any object inside the value, at any depth; two levels stand for all. */
const encoded = (into: string, fallback: string) => [
  `obj ~> ${into}`,
  "obj -> inner",
  "obj[*] -> inner",
  "obj[*][*] -> inner",
  `${fallback} ~> ${into}`,
];

const decoded = [
  "text ~> value",
  "value -> result",
  "object_hook(value) -> result",
  "object_pairs_hook(value) -> result",
];
const HOOKS = "*, object_hook, object_pairs_hook, **options";

const json = within(
  "json",
  def(
    "dumps(obj, *, default, cls, **options) -> str",
    ...encoded("result", "default(inner)"),
    "cls() -> encoder",
    '@dunder(encoder, "default", inner) ~> result',
    '@dunder(encoder, "encode", obj) ~> result',
  ),
  def(
    "dump(obj, fp, *, default, cls, **options)",
    "text: str",
    ...encoded("text", "default(inner)"),
    "cls() -> encoder",
    '@dunder(encoder, "default", inner) ~> text',
    '@method(fp, "write", text)',
  ),
  def(`loads(s, ${HOOKS})`, "s -> text", ...decoded),
  def(`load(fp, ${HOOKS})`, '@method(fp, "read") -> text', ...decoded),
  type(
    "JSONEncoder",
    {},
    def("__init__(self, **options) default(self, o)"),
    def("encode(self, o) -> str", "o -> obj", ...encoded("result", '@dunder(self, "default", inner)')),
    def(
      "iterencode(self, o, _one_shot) -> iterator",
      "part: str",
      "o -> obj",
      ...encoded("part", '@dunder(self, "default", inner)'),
      "part -> result[*]",
    ),
  ),
  type("JSONDecoder", {}, def("__init__(self, **options)"), def("decode(self, s, _w)", "s ~> result")),
  type(
    "JSONDecodeError",
    { bases: ["ValueError"] },
    def(
      "__init__(self, msg, doc, pos)",
      "args: tuple",
      "msg ~> args[0]",
      "args -> self.args",
      "msg -> self.msg",
      "doc -> self.doc",
      "pos -> self.pos",
    ),
  ),
);

const pickled = (into: string) => [`obj ~> ${into}`, `@pickle(obj, ${into})`];
const UNPICKLED = ["data ~> result", "@unpickle(data) -> result"];

const pickle = within(
  "pickle",
  def("dumps(obj, protocol, **options) -> bytes", ...pickled("result")),
  def("dump(obj, file, protocol, **options)", "data: bytes", ...pickled("data"), '@method(file, "write", data)'),
  def("loads(data, /, **options)", ...UNPICKLED),
  def("load(file, **options)", '@method(file, "read") -> data', ...UNPICKLED),
  type("PickleError", { bases: ["Exception"] }),
  type("PicklingError UnpicklingError", { bases: ["pickle.PickleError"] }),
);

const struct = within(
  "struct",
  pure("bytes", "pack(format, /, *values)"),
  pure("int", "calcsize(format, /)"),
  def("unpack(format, buffer, /) unpack_from(format, /, buffer, offset) -> tuple", "buffer ~> result[*]"),
  def("iter_unpack(format, buffer, /) -> iterator", "row: tuple", "buffer ~> row[*]", "row -> result[*]"),
  def("pack_into(format, buffer, offset, /, *values)", "values[*] ~> buffer[*]"),
  type("error", { bases: ["Exception"] }),
  type(
    "Struct",
    { shape: "scalar" },
    def("__init__(self, format)", "format ~> self"),
    pure("bytes", "pack(self, *values)"),
    def("unpack(self, buffer, /) unpack_from(self, buffer, offset) -> tuple", "buffer ~> result[*]"),
    def("pack_into(self, buffer, offset, /, *values)", "values[*] ~> buffer[*]"),
  ),
);

const base64 = within(
  "base64",
  pure("bytes", "b64encode(s, altchars) b64decode(s, altchars, validate) b32decode(s, casefold, map01)"),
  pure("bytes", each("standard_b64encode standard_b64decode urlsafe_b64encode urlsafe_b64decode", "s")),
  pure("bytes", `${each("b32encode b16encode encodebytes decodebytes", "s")} b16decode(s, casefold)`),
  pure("bytes", "b85encode(b, pad) b85decode(b) a85encode(b, **options) a85decode(b, **options)"),
);

const binascii = within(
  "binascii",
  pure("bytes", `${each("hexlify b2a_hex", "data, sep, bytes_per_sep")} ${each("unhexlify a2b_hex", "text, /")}`),
  pure("bytes", each("a2b_base64 b2a_base64", "data, /, **options")),
  pure("int", "crc32(data, crc, /)"),
  type("Error", { bases: ["ValueError"] }),
);

export const serialization = [...json, ...pickle, ...struct, ...base64, ...binascii];

export const serializationAliases = {
  "json.decoder.JSONDecodeError": "json.JSONDecodeError",
  "json.decoder.JSONDecoder": "json.JSONDecoder",
  "json.encoder.JSONEncoder": "json.JSONEncoder",
};
