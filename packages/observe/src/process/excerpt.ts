/** The beginning and the end of a stream of any length, in bounded memory. */
export class Excerpt {
  readonly #decoder = new TextDecoder();
  #head = "";
  #tail: Buffer[] = [];
  #tailBytes = 0;
  #bytes = 0;

  /** `onText` gets all that `finish` returns: the beginning as it comes, and the rest when it is known. */
  constructor(
    private readonly room: number,
    private readonly onText?: (text: string) => void,
  ) {}

  get bytes(): number {
    return this.#bytes;
  }

  get #half(): number {
    return Math.ceil(this.room / 2);
  }

  get omittedBytes(): number {
    return Math.max(0, this.#bytes - 2 * this.#half);
  }

  add(chunk: Buffer): void {
    const forHead = Math.max(0, this.#half - this.#bytes);
    this.#bytes += chunk.length;
    if (forHead > 0) this.#emit(this.#decoder.decode(chunk.subarray(0, forHead), { stream: true }));
    if (chunk.length <= forHead) return;
    this.#tail.push(chunk.subarray(forHead));
    this.#tailBytes += chunk.length - forHead;
    if (this.#tailBytes <= this.room) return;
    this.#tail = [this.#end()];
    this.#tailBytes = this.#half;
  }

  finish(): string {
    if (this.omittedBytes > 0) this.#emit(`${this.#decoder.decode()}\n[${this.omittedBytes} bytes left out]\n`);
    this.#emit(this.#decoder.decode(this.#end()));
    return this.#head;
  }

  #end(): Buffer {
    return Buffer.concat(this.#tail).subarray(-this.#half);
  }

  #emit(text: string): void {
    this.#head += text;
    if (text) this.onText?.(text);
  }
}
