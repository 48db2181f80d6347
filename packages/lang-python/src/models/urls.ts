import { def, type Entries, each, properties, pure, type, within } from "./define.ts";

/** A named tuple of strings whose fields are its positions, so that unpacking and names agree. */
function parts(name: string, fields: readonly string[]): Entries {
  const params = fields.join(", ");
  return type(
    name,
    { bases: ["tuple"] },
    def(`__init__(self, ${params})`, ...fields.map((field, index) => `${field} -> self[${index}]`)),
    def(
      `_replace(self, *, ${params}) -> urllib.parse.${name}`,
      "self => result",
      ...fields.map((field, index) => `${field} -> result[${index}]`),
    ),
    properties(...fields.map((field, index) => def(`${field}(self)`, `self[${index}] -> result`))),
    fields.includes("netloc")
      ? properties(
          def(`${each("hostname username password", "self")} -> str`, "self[1] ~> result"),
          def("port(self) -> int", "self[1] ~> result"),
        )
      : [],
    pure("str", "geturl(self)"),
  );
}

function splitter(signature: string, name: string, fields: readonly string[]): Entries {
  const positions = fields.map((_, index) => `part -> result[${index}]`);
  const inputs = signature.includes("scheme") ? ["url", "scheme"] : ["url"];
  return [
    ...def(
      `${signature} -> urllib.parse.${name}`,
      "part: str",
      ...inputs.map((input) => `${input} ~> part`),
      ...positions,
    ),
    ...parts(name, fields),
  ];
}

const QUERY = "qs, keep_blank_values, strict_parsing, encoding, errors, max_num_fields, separator";

export const urls = within(
  "urllib.parse",
  splitter("urlparse(url, scheme, allow_fragments)", "ParseResult", [
    "scheme",
    "netloc",
    "path",
    "params",
    "query",
    "fragment",
  ]),
  splitter("urlsplit(url, scheme, allow_fragments)", "SplitResult", ["scheme", "netloc", "path", "query", "fragment"]),
  splitter("urldefrag(url)", "DefragResult", ["url", "fragment"]),
  pure("str", "urlunparse(components) urlunsplit(components) urljoin(base, url, allow_fragments) unwrap(url)"),
  pure("str", `${each("quote quote_plus", "string, safe, encoding, errors")} quote_from_bytes(bs, safe)`),
  pure("str", each("unquote unquote_plus", "string, encoding, errors")),
  pure("str", "urlencode(query, doseq, safe, encoding, errors, quote_via)"),
  pure("bytes", "unquote_to_bytes(string)"),
  def(
    `parse_qs(${QUERY}) -> dict`,
    "part: str",
    "values: list",
    "qs ~> part",
    "part -> values[*]",
    "part -> result#key",
    "values -> result[*]",
  ),
  def(
    `parse_qsl(${QUERY}) -> list`,
    "part: str",
    "pair: tuple",
    "qs ~> part",
    "part -> pair[0]",
    "part -> pair[1]",
    "pair -> result[*]",
  ),
);
