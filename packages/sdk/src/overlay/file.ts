/** Reads and writes stored overlays. A file that is no sound overlay is reported, and never replaced. */
import { createHash } from "node:crypto";
import { mkdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  DtgError,
  OVERLAY_FORMAT,
  OVERLAY_VERSION,
  type PackedOverlay,
  packOverlay,
  type Recording,
  unpackOverlay,
} from "@dtg/core";
import { explaining, readSchemaFile } from "@dtg/export";
import type { ValidateFunction } from "ajv";
import { userFolder } from "../cache/settings.ts";
import { errorCode, firstLine } from "../diagnostics.ts";
import { isRecord } from "../option-tests.ts";
import type { Settings } from "../options.ts";
import { reviseFile } from "../revise-file.ts";

let validator: Promise<ValidateFunction> | undefined;

/** What the schema finds wrong with it, if anything. */
export async function faultOf(packed: unknown): Promise<string | undefined> {
  validator ??= Promise.all([import("ajv"), readSchemaFile("dtg-overlay.schema.json")]).then(([{ Ajv }, schema]) =>
    new Ajv({ allowUnionTypes: true }).compile(JSON.parse(schema)),
  );
  const validate = await validator;
  const [error] = validate(packed) ? [] : (validate.errors ?? []);
  return error && `${error.instancePath || "it"} ${error.message}`;
}

/** In a folder of its own, which trimming the cache does not enter. */
export function defaultOverlayFile({ cache, folder }: Settings): string {
  const key = createHash("sha256").update(folder).digest("hex").slice(0, 32);
  return join(cache?.folder ?? userFolder(), "overlays", `${key}.json`);
}

/** Gives nothing if there is no such file, or an empty one. */
export async function readOverlay(file: string): Promise<Recording | undefined> {
  await checkIsFile(file);
  const text = await reading(file, () => readFile(file, "utf8"));
  if (!text) return undefined;
  const refusal = (why: string) => new DtgError("input", `${file} ${why}. It was left as it is`);
  const damage = (why: string) => refusal(`is a damaged overlay: ${why}. Remove it to start again`);
  let packed: unknown;
  try {
    packed = JSON.parse(text);
  } catch {
    throw text.slice(0, 64).includes(OVERLAY_FORMAT) ? damage("it is not whole JSON") : refusal("is no dtg overlay");
  }
  if (!isRecord(packed) || packed.format !== OVERLAY_FORMAT) throw refusal("is no dtg overlay");
  if (typeof packed.version === "number" && packed.version > OVERLAY_VERSION)
    throw refusal(`is an overlay of version ${packed.version}, and this dtg reads up to ${OVERLAY_VERSION}`);
  const fault = await faultOf(packed);
  if (fault) throw damage(fault);
  try {
    return unpackOverlay(packed as unknown as PackedOverlay);
  } catch (error) {
    throw damage(firstLine(error));
  }
}

async function reading<T>(file: string, read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw new DtgError("input", `cannot read the overlay ${file} (${errorCode(error)})`);
  }
}

/** Refuses a folder, a pipe or a loop of links. */
async function checkIsFile(file: string): Promise<void> {
  const stats = await reading(file, () => stat(file));
  if (stats && !stats.isFile()) throw new DtgError("input", `the overlay ${file} is not a file`);
}

/** Replaces what a file holds by what `revise` makes of it, with no other writer in between. */
export async function reviseOverlay(file: string, revise: (stored: Recording | undefined) => Recording): Promise<void> {
  await checkIsFile(file);
  await reviseFile(file, async () => `${JSON.stringify(packOverlay(revise(await readOverlay(file))))}\n`);
}

/** An overlay may hold values that tests saw, so only its user may enter the folder. */
export async function makeFolderFor(file: string): Promise<void> {
  await explaining(file, () => mkdir(dirname(file), { recursive: true, mode: 0o700 }));
}
