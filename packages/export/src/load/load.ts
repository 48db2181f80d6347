import { open } from "node:fs/promises";
import { DtgError, type Graph } from "@dtg/core";
import { Flaw, foreign, truncated } from "../document/flaw.ts";
import { ENGINES } from "../embedded/engines.ts";
import { isExport, OPENING_LENGTH, PROTOBUF_OPENING } from "../signature.ts";
import { isSystemError, systemReason } from "../system-errors.ts";
import { Contents } from "./contents.ts";
import { peek, readJson } from "./read-json.ts";
import { readProtobuf } from "./read-protobuf.ts";
import { loadValidator } from "./validator.ts";
import { Window } from "./window.ts";

export interface LoadOptions {
  readonly signal?: AbortSignal;
}

const BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

const ONLY_THREE = "only JSON, NDJSON and protobuf exports can be loaded";

/** What an export may be, or have been turned into, by its first bytes. */
const LOOKALIKES = [
  ...Object.values(ENGINES).map(({ magic, title }) => [magic, `it is a ${title} database; ${ONLY_THREE}`]),
  ["\u001f\u008b", "it is compressed with gzip; unpack it first"],
  ["\u00ff\u00fe", "it is in UTF-16; convert it to UTF-8"],
  ["\u00fe\u00ff", "it is in UTF-16; convert it to UTF-8"],
];

/** The graph of a JSON, NDJSON or protobuf export, whatever the file is called. It answers as the original did. */
export async function loadDTG(file: string, { signal }: LoadOptions = {}): Promise<Graph> {
  if (typeof file !== "string" || file === "") throw new DtgError("usage", "loadDTG needs the path of an export");
  try {
    const handle = await open(file);
    try {
      return await graphIn(new Window(handle, signal));
    } finally {
      await handle.close();
    }
  } catch (error) {
    if (error instanceof Flaw) throw new DtgError("input", `cannot load ${file}: ${error.message}`);
    if (!isSystemError(error)) throw error;
    throw new DtgError("input", `cannot load ${file}: ${systemReason(error)}`, { cause: error });
  }
}

async function graphIn(window: Window): Promise<Graph> {
  const read = await readerFor(window);
  const contents = new Contents(await loadValidator());
  await read(window, contents).catch((error: unknown) => {
    throw error instanceof Flaw ? contents.explain(error) : error;
  });
  return contents.graph();
}

async function readerFor(window: Window): Promise<typeof readJson> {
  await window.reach(PROTOBUF_OPENING.length);
  const opening = window.bytes.toString("latin1", 0, PROTOBUF_OPENING.length);
  if (opening === PROTOBUF_OPENING) return readProtobuf;
  if (opening.startsWith(BYTE_ORDER_MARK)) window.at += BYTE_ORDER_MARK.length;
  const first = await peek(window);
  if (first === "{") return readJson;
  if (first === undefined) throw new Flaw("it is empty");
  if (PROTOBUF_OPENING.startsWith(opening)) throw truncated(`it ends at byte ${opening.length}, inside its header`);
  if (isExport(window.bytes.toString("latin1", 0, OPENING_LENGTH)))
    throw new Flaw(`it is a drawing or a page; ${ONLY_THREE}`);
  const lookalike = LOOKALIKES.find(([start]) => opening.startsWith(start));
  throw lookalike ? new Flaw(lookalike[1]) : foreign("it is neither a JSON object nor dtg's protobuf");
}
