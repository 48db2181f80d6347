/**
 * Reads JSON and NDJSON in any layout: one object or many, each member by itself and each item of a section by itself.
 * It only finds where values end, and leaves them to `JSON.parse`, which is many times faster than a streaming parser.
 */
import { damaged, truncated } from "../document/flaw.ts";
import type { Contents } from "./contents.ts";
import type { Window } from "./window.ts";

const [QUOTE, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\,{}[]');
const SPACES = Buffer.from(" \n\r\t");

export async function readJson(window: Window, contents: Contents): Promise<void> {
  const ended = () => truncated(`it ends at byte ${window.offset + window.available}, inside a JSON value`);

  const expect = async (choices: string): Promise<string> => {
    const found = await peek(window);
    if (found === undefined) throw ended();
    if (!choices.includes(found)) throw damaged(`byte ${window.offset} should be ${[...choices].join(" or ")}`);
    window.at++;
    return found;
  };

  const value = async (): Promise<unknown> => {
    await peek(window);
    let end = valueEnd(window.bytes, window.at);
    for (; end === undefined; end = valueEnd(window.bytes, window.at)) if (!(await window.grow())) throw ended();
    try {
      const parsed: unknown = JSON.parse(window.bytes.toString("utf8", window.at, end));
      window.at = end;
      return parsed;
    } catch {
      throw damaged(`the value at byte ${window.offset} is not valid JSON`);
    }
  };

  const each = async (open: string, close: string, item: () => Promise<void>): Promise<void> => {
    await expect(open);
    if ((await peek(window)) === close) window.at++;
    else
      do await item();
      while ((await expect(`,${close}`)) === ",");
  };

  const member = async (): Promise<void> => {
    const offset = window.offset;
    const key = await value();
    if (typeof key !== "string") throw damaged(`the key at byte ${offset} is not a string`);
    await expect(":");
    if (key === "planes" || (await peek(window)) !== "[") return contents.addMember(key, await value());
    const add = contents.beginSection(key);
    await each("[", "]", async () => add(await value()));
  };

  while ((await peek(window)) !== undefined) await each("{", "}", member);
}

/** Skips white space, and gives the character after it. */
export async function peek(window: Window): Promise<string | undefined> {
  do {
    const { bytes } = window;
    while (window.at < bytes.length && isSpace(bytes[window.at])) window.at++;
    if (window.at < bytes.length) return String.fromCharCode(bytes[window.at]);
  } while (await window.grow());
  return undefined;
}

function isSpace(byte: number): boolean {
  return byte <= SPACES[0] && SPACES.includes(byte);
}

/** Just past the value that begins at `start`, unless that is beyond these bytes. */
function valueEnd(bytes: Buffer, start: number): number | undefined {
  let depth = 0;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
      if (depth === 0 && at < bytes.length) return at + 1;
    } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) depth++;
    else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
      if (depth <= 1) return at + depth;
      depth--;
    } else if (byte === COMMA && depth === 0) return at;
  }
  return undefined;
}
