/** What costs a test run or a graph is kept under `.accuracy/`, so that it is made once. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Project } from "../accuracy/projects.ts";
import { folderOf } from "../accuracy/workspace.ts";

export const keptIn = (project: Project, name: string): string => join(folderOf(project), "policy", name);

export const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex");

export async function kept<T>(project: Project, name: string, make: () => Promise<T>): Promise<T> {
  const file = keptIn(project, `${name}.v8.gz`);
  if (existsSync(file)) return deserialize(gunzipSync(readFileSync(file)));
  const value = await make();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.new`, gzipSync(serialize(value), { level: 1 }));
  renameSync(`${file}.new`, file);
  return value;
}

/** In an order that depends on nothing but the seed and each one's key. */
export function shuffled<T>(values: readonly T[], seed: string, keyOf: (value: T) => string): T[] {
  const keyed = values.map((value) => ({ value, key: digestOf(`${seed} ${keyOf(value)}`) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ value }) => value);
}
