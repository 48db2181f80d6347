/** The modules that a `pyproject.toml` declares to setuptools, setuptools-rust or maturin. */
import { parse, TomlError } from "smol-toml";
import { type BuildFile, lineAt, pathFrom, type Target } from "./target.ts";

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((table, key) => (typeof table === "object" && table ? Reflect.get(table, key) : undefined), value);
}

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
const isText = (value: unknown): value is string => typeof value === "string";

export function readPyproject(file: string, text: string): BuildFile {
  let tool: unknown;
  try {
    tool = parse(text).tool;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { targets: [], problem: { message: error.message.split("\n")[0], line: error.line } };
  }
  // The parser keeps no positions.
  const lineOf = (word: string): number => lineAt(text, Math.max(0, text.indexOf(word)));
  const target = (kind: Target["kind"], name: string, sources: readonly string[] = []): Target => ({
    kind,
    name,
    sources: sources.map((source) => pathFrom(file, source)),
    file,
    line: lineOf(name),
  });
  const extensions = listOf(at(tool, "setuptools", "ext-modules"));
  const inC = extensions.flatMap((entry) => {
    const name = at(entry, "name");
    return isText(name) ? target("extension", name, listOf(at(entry, "sources")).filter(isText)) : [];
  });
  const inRust = [
    at(tool, "maturin", "module-name"),
    ...listOf(at(tool, "setuptools-rust", "ext-modules")).map((entry) => at(entry, "target")),
  ];
  const targets = [...inC, ...inRust.filter(isText).map((name) => target("rust", name))];
  if (inC.length === extensions.length) return { targets };
  return { targets, problem: { message: "an entry of ext-modules has no name", line: lineOf("ext-modules") } };
}
