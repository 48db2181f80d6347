/** From a file's bytes to its text, by PEP 263. */

export interface DecodedSource {
  /** With no byte order mark, and every line ending in `\n`. */
  readonly text: string;
  readonly problem?: { readonly message: string; readonly offset: number };
}

const CODING_LINE = /^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
/** Far more than any two comment lines need. */
const HEADER_BYTES = 2048;

/** Python's names for encodings that `TextDecoder` knows by another. */
const ALIASES: ReadonlyMap<string, string> = new Map([
  ["cp932", "shift_jis"],
  ["cp936", "gbk"],
  ["cp949", "euc-kr"],
  ["cp950", "big5"],
  ["cp874", "windows-874"],
  ["mac-roman", "macintosh"],
  ["eucjp", "euc-jp"],
  ["euckr", "euc-kr"],
  ["iso2022-jp", "iso-2022-jp"],
]);

/** The text of a Python file, as spans count it. Bytes that cannot be decoded become U+FFFD. */
export function decodePython(bytes: Uint8Array): string {
  return decodeSource(bytes).text;
}

export function decodeSource(bytes: Uint8Array): DecodedSource {
  // A byte order mark keeps the pattern from matching, and so means UTF-8.
  const declared = CODING_LINE.exec(latin1(bytes.subarray(0, HEADER_BYTES)))?.[1] ?? "utf-8";
  const name = declared.toLowerCase().replaceAll("_", "-");
  // `TextDecoder` would read Latin-1 as Windows-1252.
  if (/^(latin-?1|l1|iso-?8859-1|iso-latin-1)(-|$)/.test(name)) return { text: withUnixLines(latin1(bytes)) };
  const encoding = /^utf-?8/.test(name) ? "utf-8" : (ALIASES.get(name) ?? name);
  if (!isKnown(encoding)) {
    const text = withUnixLines(new TextDecoder().decode(bytes));
    return { text, problem: { message: `Unknown encoding "${declared}"; read as UTF-8.`, offset: 0 } };
  }
  try {
    return { text: withUnixLines(new TextDecoder(encoding, { fatal: true }).decode(bytes)) };
  } catch {
    const text = withUnixLines(new TextDecoder(encoding).decode(bytes));
    const offset = Math.max(0, text.indexOf("\uFFFD"));
    return { text, problem: { message: `Bytes that are not valid ${declared} were replaced.`, offset } };
  }
}

function isKnown(encoding: string): boolean {
  try {
    return new TextDecoder(encoding).encoding !== "";
  } catch {
    return false;
  }
}

function latin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
