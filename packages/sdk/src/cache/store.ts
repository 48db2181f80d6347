/**
 * A folder of entries, each a file named by its key. Processes share it without locks: an entry appears whole by a rename,
 * and is checked against its checksum when read. No failure here fails a build.
 */
import { randomUUID } from "node:crypto";
import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { errorCode } from "../diagnostics.ts";
import { decode, encode } from "./codec.ts";
import type { CacheSettings } from "./settings.ts";
import { accountFor, DRAFT_SUFFIX, ENTRY_SUFFIX } from "./trim.ts";

const LONGEST_READ = 2 ** 30;
/** Smaller pieces are joined, to spare system calls. */
const SMALL_ENTRY = 2 ** 20;

function readWhole(path: string): ArrayBuffer {
  const file = openSync(path, "r");
  try {
    const bytes = new Uint8Array(fstatSync(file).size);
    for (let at = 0, read = 1; at < bytes.length && read > 0; at += read)
      read = readSync(file, bytes, at, Math.min(LONGEST_READ, bytes.length - at), at);
    return bytes.buffer;
  } finally {
    closeSync(file);
  }
}

function writeWhole(path: string, pieces: readonly Uint8Array[]): void {
  const file = openSync(path, "wx");
  try {
    for (const piece of pieces) writeFileSync(file, piece);
  } finally {
    closeSync(file);
  }
}

function quietly(action: () => void): void {
  try {
    action();
  } catch {
    // Tidiness that a read-only or vanished folder does without.
  }
}

export class Store {
  private written = 0;
  private isWritable = true;

  constructor(private readonly settings: CacheSettings) {}

  read(key: string): unknown {
    const path = join(this.settings.folder, key + ENTRY_SUFFIX);
    try {
      const value = decode(key, readWhole(path));
      // The entries that were used longest ago go first.
      if (value !== undefined) quietly(() => utimesSync(path, new Date(), new Date()));
      return value;
    } catch {
      return undefined;
    }
  }

  /** After one failure it writes no more, and warns once. */
  write(key: string, value: unknown): void {
    if (!this.isWritable) return;
    const { folder, limit } = this.settings;
    const draft = join(folder, `${key}.${randomUUID()}${DRAFT_SUFFIX}`);
    const pieces = encode(key, value);
    const size = pieces.reduce((sum, { length }) => sum + length, 0);
    if (size > limit) return;
    try {
      if (this.written === 0) mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeWhole(draft, size < SMALL_ENTRY ? [Buffer.concat(pieces)] : pieces);
      renameSync(draft, join(folder, key + ENTRY_SUFFIX));
      this.written += size;
    } catch (error) {
      this.isWritable = false;
      quietly(() => rmSync(draft, { force: true }));
      process.emitWarning(`the cache ${folder} cannot be written (${errorCode(error)})`, "DtgWarning");
    }
  }

  /** Makes room for what has been written. */
  trim(): void {
    if (this.written > 0) quietly(() => accountFor(this.settings, this.written));
    this.written = 0;
  }
}
