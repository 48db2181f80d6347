/** A small language in a folder of its own, with no node_modules, and ways to run the built package on it. */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Files, folderWith } from "./folders.ts";

export const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));

/** A file is a JSON list of words, and each word is a variable that is computed from the one before. */
const PARTS = `import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isMainThread } from "node:worker_threads";
import { FunctionBuilder, UnitBuilder } from "dtg-sdk/frontend";

// Named by a relative path, it would count as part of the plug-in.
const LOG = join(fileURLToPath(import.meta.url), "..", "..", "lowered.log");
const [OPERATION, STRING] = [5, 4];
const spanOf = ({ startPosition: a, endPosition: b }) =>
  ({ line: a.row + 1, column: a.column, endLine: b.row + 1, endColumn: b.column });

export function lower({ path, bytes }, parser) {
  appendFileSync(LOG, \`\${path} \${isMainThread ? "main" : "worker"}\\n\`);
  const text = new TextDecoder().decode(bytes);
  const tree = parser.parse(text);
  const span = spanOf(tree.rootNode);
  const [unit, code] = [new UnitBuilder("toy", path), new FunctionBuilder(span, () => undefined)];
  let value = code.constant({ literal: STRING, text: "start" }, span);
  for (const word of tree.rootNode.descendantsOfType("string")) {
    const [name, at] = [JSON.parse(word.text), spanOf(word)];
    value = code.assign({ name, kind: "local" }, code.emit(OPERATION, at, [value], name), at);
  }
  tree.delete();
  code.return(undefined, span);
  unit.defineFunction(unit.declareFunction(), { name: "", span, parameters: [], parent: -1, owner: -1 }, code);
  return unit.finish({ lineCount: text.split("\\n").length, names: [], typeAliases: [] });
}

export function rules(linker) {
  const type = linker.models("toy").type("toy.word");
  const word = linker.heap.allocate(type);
  const no = () => false;
  return {
    language: "toy",
    moduleName: ({ file }) => file.replace(".toy", ""),
    isPublic: no, isConstructor: no, runsLater: no,
    interpret(site) {
      site.derive(site.operand(0), site.result);
      site.add(site.result, word);
    },
    constant: () => word,
    declared: () => [word],
    packs: { positional: type, keywords: type },
    intrinsics: {},
    fold() {}, isTrue() {},
    showConstant: ({ text }) => text,
    typeName: () => "word",
    schemaKind: () => "record",
  };
}

export function fail(message) {
  throw new Error(message);
}
`;

/** The module `toy/index.mjs`, whose definition ends with `overrides`. */
export function toy(overrides = ""): Files {
  const module = `import { defineFrontend } from "dtg-sdk/frontend";
import { fail, lower, rules } from "./parts.mjs";
export default defineFrontend({
  interfaceVersion: 1, name: "toy", suffixes: [".toy"], grammar: "json", lower, rules,
  ${overrides}
});`;
  return { "toy/index.mjs": module, "toy/parts.mjs": PARTS };
}

export const WITH_TOY = ["--frontend", "toy/index.mjs"];

/** In three languages. */
export const SOURCES: Files = {
  "app/a.toy": '[\n"first",\n"second"\n]',
  "app/b.toy": '["other"]',
  "app/p.py": "def f(x, y):\n    z = x\n    return z\n",
  "app/n.c":
    "void push(int);\nint give(int given, int spare) { push(given); return 0; }\nint take(int taken) { return taken; }\n",
};

export class Workshop {
  readonly folder: string;

  constructor(files: Files) {
    this.folder = folderWith(files);
  }

  node(...args: string[]) {
    const env = { ...process.env, DTG_CACHE_DIR: join(this.folder, "cache") };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: this.folder, env, encoding: "utf8" });
    return { status, stdout, stderr };
  }

  dtg(...args: string[]) {
    return this.node(join(DIST, "cli.js"), ...args);
  }

  /** What some code returns. It has `buildDTG` and `fs`. */
  evaluate(code: string): unknown {
    const script = `import fs from "node:fs"; import { buildDTG } from ${JSON.stringify(join(DIST, "index.js"))};
      console.log(JSON.stringify(await (async () => { ${code} })()));`;
    const { status, stdout, stderr } = this.node("--input-type=module", "--eval", script);
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  /** The files that have been lowered since the last call, each with its thread. */
  takeLog(): string[] {
    const path = join(this.folder, "lowered.log");
    const lines = existsSync(path) ? readFileSync(path, "utf8").trimEnd().split("\n") : [];
    rmSync(path, { force: true });
    return lines.sort();
  }
}
