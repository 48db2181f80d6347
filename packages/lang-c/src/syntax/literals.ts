/** Decodes string and character literals. */

const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]+)|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.))/gs;
const CONTROLS: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};
const MAX_CODE_POINT = 0x10ffff;

function decode(body: string): string {
  if (!body.includes("\\")) return body;
  return body.replace(ESCAPE, (_, octal?: string, hex?: string, short?: string, long?: string, other = "") => {
    const digits = octal ?? hex ?? short ?? long;
    if (digits === undefined) return CONTROLS[other] ?? other;
    const code = Number.parseInt(digits, octal ? 8 : 16);
    return code <= MAX_CODE_POINT ? String.fromCodePoint(code) : "\ufffd";
  });
}

export function stringValue(text: string): string {
  return decode(text.slice(text.indexOf('"') + 1, -1));
}

/** Several characters are packed into one number, as GCC does. */
export function characterCode(text: string): number {
  let code = 0;
  for (const character of decode(text.slice(text.indexOf("'") + 1, -1))) {
    code = (code << 8) | (character.codePointAt(0) ?? 0);
  }
  return code;
}
