/**
 * The bytes of a cache entry: a checksum of all that follows, the length of the structure, the structure as V8 serialises
 * it, and then its typed arrays. Those are most of a graph, and are neither copied on the way out nor on the way in.
 */
import { createCipheriv, createHash } from "node:crypto";
import { Deserializer, Serializer } from "node:v8";

const CHECKSUM_BYTES = 16;
const HEADER_BYTES = CHECKSUM_BYTES + 8;
const ALIGNMENT = 8;
const NONCE = new Uint8Array(12);
/** Node gives OpenSSL less than 2 GiB at a time. */
const LONGEST_PIECE = 2 ** 30;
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

/**
 * GMAC, for its speed alone: it gives 128 bits, several times faster than SHA-256. Nothing is secret or encrypted. It
 * depends on the key, so that an entry under another's name is refused.
 */
function checksumOf(key: string, pieces: readonly Uint8Array[]): Buffer {
  const mac = createCipheriv("aes-256-gcm", createHash("sha256").update(key).digest(), NONCE);
  for (const piece of pieces)
    for (let at = 0; at < piece.length; at += LONGEST_PIECE) mac.setAAD(piece.subarray(at, at + LONGEST_PIECE));
  mac.final();
  return mac.getAuthTag();
}

export function encode(key: string, value: unknown): Uint8Array[] {
  const writer = new Writer();
  writer._setTreatArrayBufferViewsAsHostObjects(true);
  writer.writeHeader();
  writer.writeValue(value);
  const structure = writer.releaseBuffer();
  const length = Buffer.alloc(HEADER_BYTES - CHECKSUM_BYTES);
  length.writeUInt32LE(structure.length);
  const pieces = [length, structure, ...writer.arrays]
    .flatMap((piece) => [piece, new Uint8Array(padding(piece.length))])
    .filter((piece) => piece.length > 0);
  return [checksumOf(key, pieces), ...pieces];
}

/** Nothing if these are not the bytes that `encode` gave for this key. The value's arrays share their memory. */
export function decode(key: string, memory: ArrayBuffer): unknown {
  const bytes = Buffer.from(memory);
  if (!checksumOf(key, [bytes.subarray(CHECKSUM_BYTES)]).equals(bytes.subarray(0, CHECKSUM_BYTES))) return undefined;
  const end = HEADER_BYTES + bytes.readUInt32LE(CHECKSUM_BYTES);
  const reader = new Reader(bytes.subarray(HEADER_BYTES, end), memory, end + padding(end));
  reader.readHeader();
  return reader.readValue();
}

declare module "node:v8" {
  interface Serializer {
    _setTreatArrayBufferViewsAsHostObjects(flag: boolean): void;
  }
}
