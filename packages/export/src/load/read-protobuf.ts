/** Reads a protobuf `Document` one field at a time, so that its size is no limit. */
import { damaged, truncated } from "../document/flaw.ts";
import { loadMessages, readField, WireType } from "../document/messages.ts";
import type { Contents } from "./contents.ts";
import type { Window } from "./window.ts";

/** A tag and then a length or a number. */
const LONGEST_FRAME = 10;

export async function readProtobuf(window: Window, contents: Contents): Promise<void> {
  const { Reader, document } = await loadMessages();
  const planes: unknown[] = [];
  const sections = new Map<string, (record: unknown) => void>();
  const ended = () => truncated(`it ends at byte ${window.offset + window.available}, inside a record`);
  const readerOf = (length: number) => Reader.create(window.bytes.subarray(window.at, window.at + length));

  /** The whole length of the next field. */
  const measure = (): number => {
    const reader = readerOf(LONGEST_FRAME);
    try {
      const isDelimited = (reader.uint32() & 7) === WireType.delimited;
      const number = reader.uint32();
      return reader.pos + (isDelimited ? number : 0);
    } catch {
      throw window.available < LONGEST_FRAME ? ended() : damaged(`byte ${window.offset} begins no field`);
    }
  };

  for (;;) {
    if (window.available < LONGEST_FRAME) await window.reach(LONGEST_FRAME);
    if (window.available === 0) break;
    const length = measure();
    if (window.available < length && !(await window.reach(length))) throw ended();
    const reader = readerOf(length);
    const tag = reader.uint32();
    const field = document.byNumber[tag >>> 3];
    const values = field?.name === "planes" ? planes : [];
    try {
      if (!field) throw new Error(`field ${tag >>> 3} is unknown`);
      readField(reader, field, tag & 7, values);
    } catch (error) {
      throw damaged(`the record at byte ${window.offset} cannot be read: ${(error as Error).message}`);
    }
    window.at += length;
    if (!field.repeated) contents.addMember(field.name, values[0]);
    else if (values !== planes) {
      const add = sections.get(field.name) ?? contents.beginSection(field.name);
      sections.set(field.name, add);
      add(values[0]);
    }
  }
  contents.addMember("planes", planes);
}
