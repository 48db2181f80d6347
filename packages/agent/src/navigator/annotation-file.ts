/**
 * Annotations on disk, one JSON record to a line. The file is only ever appended to, in single writes, so processes need
 * no lock and none can undo another's work. The last record about a thing holds.
 */
import { createHash } from "node:crypto";
import { appendFile, mkdir, readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { DtgError } from "@dtg/core";
import { isObject, isText, listOf, orNull, shaped } from "./state.ts";

const VERSION = 1;
/** In milliseconds: far longer than another process takes to finish the line that it is writing. */
const WRITER_GRACE = 50;

export const FIELDS = ["semantics", "type", "constraints"] as const;
export type Field = (typeof FIELDS)[number];

/** A node, tied to the code that it was in. */
export interface Anchor {
  readonly node: string;
  /** Null outside all functions. */
  readonly function: string | null;
  /** A digest of the function's text, or of the node's own lines. */
  readonly code: string;
}

export interface Annotation {
  /** A node, or the two ends of an edge. */
  readonly on: readonly Anchor[];
  /** Null for a node. */
  readonly op: string | null;
  readonly field: Field;
  /** None removes it. */
  readonly texts: readonly string[];
}

const isAnnotation = shaped({
  on: (value) =>
    listOf(shaped({ node: isText, function: orNull(isText), code: isText }))(value) && (value as unknown[]).length > 0,
  op: orNull(isText),
  field: (value) => FIELDS.some((field) => field === value),
  texts: listOf(isText),
});

/** Where dtg keeps what it cannot make again. */
export function stateFolder(): string {
  const { DTG_STATE_DIR, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  if (DTG_STATE_DIR) return DTG_STATE_DIR;
  if (XDG_STATE_HOME && isAbsolute(XDG_STATE_HOME)) return join(XDG_STATE_HOME, "dtg");
  if (process.platform === "win32" && LOCALAPPDATA) return join(LOCALAPPDATA, "dtg", "State");
  return join(homedir(), process.platform === "darwin" ? "Library/Application Support" : ".local/state", "dtg");
}

export async function defaultAnnotationFile(root: string): Promise<string> {
  const real = await realpath(root).catch(() => root);
  const digest = createHash("sha256").update(real).digest("hex").slice(0, 16);
  return join(stateFolder(), "annotations", `${basename(real).slice(0, 40)}-${digest}.jsonl`);
}

/** All that can be read, and what is wrong with the rest. */
export async function readAnnotations(file: string): Promise<{ annotations: Annotation[]; damage?: string }> {
  const annotations: Annotation[] = [];
  let text: string;
  try {
    text = await readFile(file, "utf8");
    if (text && !text.endsWith("\n")) text = await setTimeout(WRITER_GRACE).then(() => readFile(file, "utf8"));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { annotations, damage: code === "ENOENT" ? undefined : `it cannot be read (${code})` };
  }
  let damage: string | undefined;
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const record = parsed(line);
    const version = isObject(record) ? record.version : undefined;
    if (version === VERSION && isAnnotation(record)) annotations.push(record as Annotation);
    else if (typeof version === "number" && version !== VERSION)
      damage ??= `line ${index + 1} has version ${version}, and this dtg reads ${VERSION}`;
    else damage ??= `line ${index + 1} is damaged`;
  }
  return { annotations, damage };
}

export async function appendAnnotations(file: string, annotations: readonly Annotation[]): Promise<void> {
  const { damage } = await readAnnotations(file);
  if (damage) throw new DtgError("input", `nothing was added to ${file}: ${damage}; repair or move the file`);
  const lines = annotations.map((one) => JSON.stringify({ version: VERSION, by: "agent", ...one }));
  try {
    await mkdir(dirname(file), { recursive: true });
    // An editor may have left the last line without its end.
    await appendFile(file, `\n${lines.join("\n")}\n`);
  } catch (cause) {
    throw new DtgError("output", `cannot write the annotations to ${file}: ${(cause as Error).message}`, { cause });
  }
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
