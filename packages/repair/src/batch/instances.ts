/** SWE-bench's instances. The solution and the hints are dropped as they are read, so nothing later can use them. */
import { DtgError } from "@dtg/sdk";
import { parsed } from "../json.ts";
import { type Entry, readEntries } from "./records.ts";

export interface Instance {
  readonly id: string;
  /** `owner/name`. */
  readonly repo: string;
  readonly commit: string;
  readonly report: string;
  readonly version: string;
  /** The tests by which a prediction will be judged. Only if they were asked for. */
  readonly revealed?: { readonly patch: string; readonly failing: readonly string[] };
}

export interface BadInstance {
  /** Its id, or else its place in the file. */
  readonly id: string;
  readonly problem: string;
}

/** These become names of files and arguments of git, so none can be a path or an option. */
const FORMS = {
  instance_id: [/^\w[\w.+@-]{0,199}$/, "a name of letters, digits and . _ + @ -"],
  repo: [/^\w[\w.-]*\/(?!\.+$)[\w.-]+$/, "owner/name"],
  base_commit: [/^[\da-f]{7,64}$/i, "the hash of a commit"],
  problem_statement: [/\S/, "a text"],
} as const;

function text({ fields }: Entry, name: keyof typeof FORMS): string {
  const [form, expected] = FORMS[name];
  const value = fields?.[name];
  if (typeof value === "string" && form.test(value)) return value;
  throw new DtgError("input", fields ? `${name} must be ${expected}` : "it is not a JSON object");
}

function testsOf({ fields = {} }: Entry): Instance["revealed"] {
  const { test_patch: patch, FAIL_TO_PASS: listed } = fields;
  // The published data sets have the list as a text.
  const failing = typeof listed === "string" ? parsed(listed) : listed;
  if (typeof patch !== "string") throw new DtgError("input", "test_patch must be a text");
  if (Array.isArray(failing) && failing.every((id) => typeof id === "string")) return { patch, failing };
  throw new DtgError("input", "FAIL_TO_PASS must be a list of tests");
}

function instanceOf(entry: Entry, taken: Set<string>, revealsTests: boolean): Instance | BadInstance {
  let id = entry.place;
  try {
    const own = text(entry, "instance_id");
    if (taken.has(own)) return { id, problem: `an earlier instance is also named ${own}` };
    id = own;
    taken.add(id);
    return {
      id,
      repo: text(entry, "repo"),
      commit: text(entry, "base_commit"),
      report: text(entry, "problem_statement"),
      version: /^[\w.+-]*$/.exec(String(entry.fields?.version ?? ""))?.[0] ?? "",
      ...(revealsTests && { revealed: testsOf(entry) }),
    };
  } catch (error) {
    if (error instanceof DtgError) return { id, problem: error.message };
    throw error;
  }
}

export async function readInstances(file: string, revealsTests = false): Promise<(Instance | BadInstance)[]> {
  const entries = await readEntries(file);
  if (!entries) throw new DtgError("input", `cannot read ${file}: there is no such file`);
  if (!entries.some(({ fields }) => fields?.problem_statement !== undefined))
    throw new DtgError("input", `${file} holds no SWE-bench instances, as JSON Lines or as a JSON list`);
  const taken = new Set<string>();
  return entries.map((entry) => instanceOf(entry, taken, revealsTests));
}
