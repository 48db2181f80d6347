/**
 * What a page holds, and how it is cut into pieces. Both the writer and the page's worker use this file.
 *
 * Piece 0 is the structure as JSON, and each typed array is a further piece. Only the code in the same page reads them,
 * so they need no version.
 */
import type { StoredTables } from "@dtg/core";

export interface Archive {
  readonly tables: StoredTables;
  readonly sources: ReadonlyMap<string, string>;
}

/** What JSON cannot say. No object of the tables has a `$` key, and users' text is never a key. */
type Tagged =
  | { readonly $: "bytes" | "integers"; readonly piece: number }
  | { readonly $: "map"; readonly entries: [unknown, unknown][] }
  | { readonly $: "number"; readonly text: string };

export function* pack(archive: Archive): Generator<Uint8Array> {
  const arrays: (Uint8Array | Int32Array)[] = [];
  const structure = JSON.stringify(archive, function (this: Record<string, unknown>, key, value: unknown) {
    // A Buffer has been through its `toJSON` by now.
    const original = this[key];
    if (original instanceof Uint8Array) return { $: "bytes", piece: arrays.push(original) };
    if (original instanceof Int32Array) return { $: "integers", piece: arrays.push(original) };
    if (value instanceof Map) return { $: "map", entries: [...value] };
    if (value instanceof Set || ArrayBuffer.isView(value)) throw new TypeError(`${key} cannot be put in a page`);
    return typeof value === "number" && !Number.isFinite(value) ? { $: "number", text: String(value) } : value;
  });
  yield new TextEncoder().encode(structure);
  for (const array of arrays) yield array instanceof Int32Array ? toPlanes(array) : array;
}

export function unpack(pieces: readonly Uint8Array[]): Archive {
  return JSON.parse(new TextDecoder().decode(pieces[0]), (_, value: unknown) => {
    if (typeof value !== "object" || value === null || !("$" in value)) return value;
    const tagged = value as Tagged;
    if (tagged.$ === "map") return new Map(tagged.entries);
    if (tagged.$ === "number") return Number(tagged.text);
    if (tagged.piece >= pieces.length) throw new Error("its end is missing");
    return tagged.$ === "bytes" ? pieces[tagged.piece] : fromPlanes(pieces[tagged.piece]);
  });
}

/** Neighbouring rows are alike, so their differences (zigzag-coded, one byte position at a time) compress far better. */
function toPlanes(integers: Int32Array): Uint8Array {
  const { length } = integers;
  const planes = new Uint8Array(4 * length);
  for (let row = 0; row < length; row++) {
    const difference = (integers[row] - (row > 0 ? integers[row - 1] : 0)) | 0;
    const coded = (difference << 1) ^ (difference >> 31);
    for (let plane = 0; plane < 4; plane++) planes[plane * length + row] = coded >>> (8 * plane);
  }
  return planes;
}

function fromPlanes(planes: Uint8Array): Int32Array {
  const length = planes.length / 4;
  const integers = new Int32Array(length);
  for (let row = 0; row < length; row++) {
    let coded = 0;
    for (let plane = 0; plane < 4; plane++) coded |= planes[plane * length + row] << (8 * plane);
    integers[row] = (row > 0 ? integers[row - 1] : 0) + ((coded >>> 1) ^ -(coded & 1));
  }
  return integers;
}
