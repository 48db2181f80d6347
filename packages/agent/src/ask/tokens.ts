/**
 * Estimates tokens without a vocabulary, since each model has its own. It errs upwards: a test holds it above a real
 * tokeniser on answers of every kind.
 */
const PIECES = /[A-Z]?[a-z]{1,6}|[A-Z]{1,3}|\d{1,3}| {2,16}| (?=\d)|["':,{}[\]()]{1,3}|[^ ]/gu;

export function countTokens(text: string): number {
  let count = 0;
  // A character outside ASCII may take a token for each of its bytes.
  for (const [piece] of text.matchAll(PIECES)) count += piece < "\x80" ? 1 : Buffer.byteLength(piece);
  return count;
}

/** At most `length` characters, with an ellipsis where it was cut. */
export function clipped(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}
