/** How dtg knows its own files by their first bytes, so that it replaces those and no others. */

/** A DOT file begins with this in a `//` comment, and a page has it in a comment straight after its doctype. */
export const SIGNATURE = "Written by dtg";

/** Enough to hold any of the openings below. */
export const OPENING_LENGTH = 256;

/** Field 1 of a `Document`, which is `format`, with the 12 bytes of its text. */
export const PROTOBUF_OPENING = "\n\fdtg-protobuf";

const OPENINGS = [
  /^(\u00ef\u00bb\u00bf)?\s*\{\s*"schemaVersion":\s*\d+,\s*"format":\s*"dtg-/,
  // JSON with no `format`, as the first release wrote it.
  /^\{"schemaVersion":1,\n"files":\[\n\{"path":/,
  new RegExp(`^${PROTOBUF_OPENING}`),
  new RegExp(`^(// |<!doctype html>\\s*<!-- )${SIGNATURE}\\b`, "i"),
];

export function isExport(opening: string): boolean {
  return OPENINGS.some((pattern) => pattern.test(opening));
}
