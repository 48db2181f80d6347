/** Between a file's bytes and its text, without loss. */

const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;
const LATIN_1 = /^(?:latin-?1|l1|iso-?8859-1|iso-latin-1)(?:-|$)/;
/** Where the bytes of an encoding that Node lacks are put, so that they come back as they were. */
const ESCAPES = 0xdc00;

export interface Encoding {
  readonly name: string;
  decode(bytes: Buffer): string;
  /** What it cannot hold comes out as something else. */
  encode(text: string): Buffer;
}

const UTF_8: Encoding = { name: "UTF-8", decode: (bytes) => bytes.toString(), encode: Buffer.from };

const latin1: Encoding = {
  name: "Latin-1",
  decode: (bytes) => bytes.toString("latin1"),
  encode: (text) => Buffer.from(text, "latin1"),
};

const opaque = (name: string): Encoding => ({
  ...latin1,
  name,
  decode: (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : ESCAPES + byte)).join(""),
});

/** Node has decoders alone, so the way back is found by decoding every code of one or two bytes. */
function inverted(name: string): Encoding | undefined {
  let decoder: InstanceType<typeof TextDecoder>;
  try {
    decoder = new TextDecoder(name);
  } catch {
    return undefined;
  }
  const codes = new Map<string, number[]>();
  const learn = (...code: number[]) => {
    const character = decoder.decode(Uint8Array.from(code));
    if (character !== "\uFFFD" && !codes.has(character)) codes.set(character, code);
    return character !== "\uFFFD";
  };
  for (let first = 0; first < 256; first++)
    if (!learn(first)) for (let second = 0; second < 256; second++) learn(first, second);
  return {
    name,
    decode: (bytes) => decoder.decode(bytes),
    encode: (text) => Buffer.from([...text].flatMap((character) => codes.get(character) ?? [])),
  };
}

/** As declared by PEP 263, or else UTF-8, or else Latin-1. */
export function encodingOf(bytes: Buffer): Encoding {
  const keepsAll = (encoding: Encoding) => encoding.encode(encoding.decode(bytes)).equals(bytes);
  const declared = CODING_LINE.exec(bytes.toString("latin1"))?.[1].toLowerCase().replaceAll("_", "-");
  if (declared === undefined || /^utf-?8/.test(declared)) return keepsAll(UTF_8) ? UTF_8 : latin1;
  if (LATIN_1.test(declared)) return latin1;
  // `TextDecoder` takes ASCII for Windows-1252.
  const encoding = declared.endsWith("ascii") ? undefined : inverted(declared);
  return encoding && keepsAll(encoding) ? encoding : opaque(declared);
}

export const textOf = (bytes: Buffer): string => encodingOf(bytes).decode(bytes);
