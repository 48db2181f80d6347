/** `update ROOT FILE`: builds a scratch copy, then edits one of its Python files and times each `update()`. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildDTG } from "@dtg/sdk";

const EDITS_OF_A_KIND = 3;

/** Seconds for each edit. */
export interface UpdateOutput {
  /** A comment at the top, which moves every line and changes no pointer constraint. */
  readonly comment: readonly number[];
  /** A new function and a call of it. */
  readonly code: readonly number[];
}

const [root, file] = process.argv.slice(2);
const graph = await buildDTG({ root, cache: false });

async function timeEdit(edit: (text: string) => string): Promise<number> {
  writeFileSync(join(root, file), edit(readFileSync(join(root, file), "utf8")));
  const start = performance.now();
  const { changed } = await graph.update();
  const seconds = (performance.now() - start) / 1000;
  if (changed.join() !== file) throw new Error(`update() took [${changed}] for changed, not ${file}`);
  return seconds;
}

const comment: number[] = [];
const code: number[] = [];
for (let edit = 0; edit < EDITS_OF_A_KIND; edit++) comment.push(await timeEdit((text) => `# Edit ${edit}\n${text}`));
for (let edit = 0; edit < EDITS_OF_A_KIND; edit++) {
  const name = `added_${edit}`;
  const addition = `\ndef ${name}(item):\n    return {"item": item}\n\n${name}_result = ${name}([])\n`;
  code.push(await timeEdit((text) => text + addition));
  if (graph.select(`param:${name}.item`).length === 0) throw new Error(`update() missed the function ${name}`);
}
console.log(JSON.stringify({ comment, code } satisfies UpdateOutput));
await graph.close();
