/** Keeps learned values between runs. A file that holds no sound values is reported, and never replaced. */
import { mkdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { DtgError, reviseFile } from "@dtg/sdk";
import { stateFolder } from "@dtg/sdk/agent";
import { isRecord } from "../option-checks.ts";
import { TRAINED } from "./trained.ts";
import { ACTIONS } from "./tree.ts";
import { type ActionValues, type Lesson, learn, SETTINGS, SIDES } from "./values.ts";

const FORMAT = "dtg-action-values";
const VERSION = 1;

/** One for all projects, since no feature depends on the project. */
export const defaultValuesFile = (): string => join(stateFolder(), "action-values.json");

const hasAll = (value: unknown, names: readonly string[], fits: (part: unknown) => boolean): boolean =>
  isRecord(value) && names.every((name) => fits(value[name]));

const areWeights = (value: unknown): boolean => isRecord(value) && Object.values(value).every(Number.isFinite);

const areValues = (value: unknown): value is ActionValues =>
  hasAll(value, SETTINGS, (setting) => hasAll(setting, ACTIONS, (action) => hasAll(action, SIDES, areWeights)));

function parsed(file: string, text: string): ActionValues {
  const refusal = (why: string) => new DtgError("input", `${file} ${why}. It was left as it is`);
  const damage = () => refusal("holds damaged action values. Remove it to start again");
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    if (text.includes(FORMAT)) throw damage();
  }
  if (!isRecord(stored) || stored.format !== FORMAT) throw refusal("is no file of action values");
  if (typeof stored.version === "number" && stored.version > VERSION)
    throw refusal(`holds action values of version ${stored.version}, and this dtg reads up to ${VERSION}`);
  if (stored.version !== VERSION || !areValues(stored.values)) throw damage();
  return stored.values;
}

/** With no such file, or an empty one, the values that dtg comes with. */
export async function readValues(file: string): Promise<ActionValues> {
  let text: string | undefined;
  try {
    // Reading a pipe would never end.
    if ((await stat(file)).isFile()) text = await readFile(file, "utf8");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return TRAINED;
    throw new DtgError("input", `cannot read the action values in ${file} (${code})`);
  }
  if (text === undefined) throw new DtgError("input", `${file} is not a file, so it cannot hold action values`);
  return text === "" ? TRAINED : parsed(file, text);
}

/** They are learned by the values as they now are in the file, so runs at the same time lose nothing. */
export async function saveLessons(file: string, lessons: readonly Lesson[]): Promise<void> {
  // If this fails, so does the writing, which says why.
  await mkdir(dirname(file), { recursive: true }).catch(() => {});
  await reviseFile(file, async () => {
    const values = learn(await readValues(file), lessons);
    return `${JSON.stringify({ format: FORMAT, version: VERSION, values }, null, 2)}\n`;
  });
}
