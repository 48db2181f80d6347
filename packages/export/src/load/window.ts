import type { FileHandle } from "node:fs/promises";
import { damaged } from "../document/flaw.ts";

const READ_LENGTH = 1 << 20;
/** Far beyond any real record, and within V8's longest string. */
const LONGEST_RECORD = 1 << 28;

/** The part of a file that is being read. It only moves forward, so the file may be a pipe. */
export class Window {
  bytes = Buffer.alloc(0);
  /** The first byte that is still needed. */
  at = 0;
  private dropped = 0;

  constructor(
    private readonly file: FileHandle,
    private readonly signal?: AbortSignal,
  ) {}

  /** Of `at`, in the file. */
  get offset(): number {
    return this.dropped + this.at;
  }

  get available(): number {
    return this.bytes.length - this.at;
  }

  /** At least doubles what is available, so that a reader may start a long record again. False at the end of the file. */
  async grow(): Promise<boolean> {
    const kept = this.available;
    if (kept > LONGEST_RECORD) throw damaged(`the record at byte ${this.offset} has no end`);
    const grown = Buffer.allocUnsafe(kept + Math.max(kept, READ_LENGTH));
    let length = this.bytes.copy(grown, 0, this.at);
    while (length < grown.length) {
      this.signal?.throwIfAborted();
      const { bytesRead } = await this.file.read(grown, length, grown.length - length, null);
      if (bytesRead === 0) break;
      length += bytesRead;
    }
    this.dropped += this.at;
    this.at = 0;
    this.bytes = grown.subarray(0, length);
    return length > kept;
  }

  /** Whether that many bytes could be made available. */
  async reach(length: number): Promise<boolean> {
    while (this.available < length) if (!(await this.grow())) return false;
    return true;
  }
}
