/**
 * The bytes of a cache entry: a digest of all that follows, the length of the structure, the structure as V8 serialises
 * it, and then its typed arrays. Those are most of a graph, and are neither copied on the way out nor on the way in.
 */
import { createHash } from "node:crypto";
import { Deserializer, Serializer } from "node:v8";

const DIGEST_BYTES = 32;
const HEADER_BYTES = DIGEST_BYTES + 8;
const ALIGNMENT = 8;
const KINDS = [Int32Array, Uint8Array] as const;

const padding = (length: number): number => -length & (ALIGNMENT - 1);

class Writer extends Serializer {
  readonly arrays: Uint8Array[] = [];

  _writeHostObject(array: ArrayBufferView): void {
    const kind = KINDS.findIndex((one) => array instanceof one);
    if (kind < 0) throw new TypeError(`a ${array.constructor.name} cannot be cached`);
    this.writeUint32(kind);
    this.writeUint32(array.byteLength);
    this.arrays.push(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  }
}

class Reader extends Deserializer {
  constructor(
    structure: Uint8Array,
    private readonly memory: ArrayBuffer,
    private offset: number,
  ) {
    super(structure);
  }

  _readHostObject(): ArrayBufferView {
    const [Kind, length] = [KINDS[this.readUint32()], this.readUint32()];
    const array = new Kind(this.memory, this.offset, length / Kind.BYTES_PER_ELEMENT);
    this.offset += length + padding(length);
    return array;
  }
}

/** The key is part of the digest, so that an entry under another's name is refused. */
function digestOf(key: string, pieces: readonly Uint8Array[]): Buffer {
  const hash = createHash("sha256").update(key);
  for (const piece of pieces) hash.update(piece);
  return hash.digest();
}

export function encode(key: string, value: unknown): Uint8Array[] {
  const writer = new Writer();
  writer._setTreatArrayBufferViewsAsHostObjects(true);
  writer.writeHeader();
  writer.writeValue(value);
  const structure = writer.releaseBuffer();
  const length = Buffer.alloc(HEADER_BYTES - DIGEST_BYTES);
  length.writeUInt32LE(structure.length);
  const pieces = [length, structure, ...writer.arrays]
    .flatMap((piece) => [piece, new Uint8Array(padding(piece.length))])
    .filter((piece) => piece.length > 0);
  return [digestOf(key, pieces), ...pieces];
}

/** Nothing if these are not the bytes that `encode` gave for this key. The value's arrays share their memory. */
export function decode(key: string, memory: ArrayBuffer): unknown {
  const bytes = Buffer.from(memory);
  if (!digestOf(key, [bytes.subarray(DIGEST_BYTES)]).equals(bytes.subarray(0, DIGEST_BYTES))) return undefined;
  const end = HEADER_BYTES + bytes.readUInt32LE(DIGEST_BYTES);
  const reader = new Reader(bytes.subarray(HEADER_BYTES, end), memory, end + padding(end));
  reader.readHeader();
  return reader.readValue();
}

declare module "node:v8" {
  interface Serializer {
    _setTreatArrayBufferViewsAsHostObjects(flag: boolean): void;
  }
}
