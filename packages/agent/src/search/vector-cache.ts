/**
 * A project's vectors, by the digests of their texts. The file is a checksum and then records, each a digest and a vector.
 * It appears whole by a rename, so processes share it without locks, and one that is damaged counts as empty.
 */
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DIMENSIONS, MODEL, PRECISION } from "./embedder.ts";

const DIGEST_BYTES = 32;
const RECORD_BYTES = DIGEST_BYTES + DIMENSIONS * Float32Array.BYTES_PER_ELEMENT;

export type Vectors = Map<string, Float32Array>;

export const digestOf = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");

export class VectorCache {
  /** Without its suffix. The file is named as the build's entries are, so that it too goes when the cache is trimmed. */
  private readonly stem: string;

  constructor(
    private readonly folder: string,
    project: string,
  ) {
    this.stem = join(folder, digestOf(JSON.stringify(["vectors", MODEL, PRECISION, project])));
  }

  get path(): string {
    return `${this.stem}.dtg`;
  }

  async read(): Promise<Vectors> {
    const bytes = await readFile(this.path).catch(() => Buffer.alloc(0));
    const vectors: Vectors = new Map();
    const records = bytes.subarray(DIGEST_BYTES);
    if (records.length % RECORD_BYTES !== 0 || bytes.toString("hex", 0, DIGEST_BYTES) !== digestOf(records))
      return vectors;
    for (let at = 0; at < records.length; at += RECORD_BYTES) {
      const aligned = new Uint8Array(records.subarray(at + DIGEST_BYTES, at + RECORD_BYTES));
      vectors.set(records.toString("hex", at, at + DIGEST_BYTES), new Float32Array(aligned.buffer));
    }
    // The entries that were used longest ago go first.
    await utimes(this.path, new Date(), new Date()).catch(() => {});
    return vectors;
  }

  /** A cache that cannot be written costs time, not the answer. */
  async write(vectors: Vectors): Promise<void> {
    const records = Buffer.concat(
      [...vectors].flatMap(([digest, { buffer, byteOffset, byteLength }]) => [
        Buffer.from(digest, "hex"),
        new Uint8Array(buffer, byteOffset, byteLength),
      ]),
    );
    const draft = `${this.stem}.${randomUUID()}.draft`;
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, [Buffer.from(digestOf(records), "hex"), records], { flag: "wx" });
      await rename(draft, this.path);
    } catch (error) {
      await rm(draft, { force: true }).catch(() => {});
      const reason = error instanceof Error && "code" in error ? error.code : error;
      process.emitWarning(`the cache ${this.folder} cannot be written (${reason})`, "DtgWarning");
    }
  }
}
