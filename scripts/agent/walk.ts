/**
 * `npm run corpus:walk`: from a symptom to a Python parameter of Pillow, into C and back, through the official MCP client.
 * Each pattern stands for a model's choice of a line. Every name, number and place is taken from an earlier answer.
 */
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer";
import { CORPUS_FOLDER } from "../corpus/releases.ts";
import { run } from "../run.ts";
import { connect } from "./client.ts";

const SYMPTOM = "resize uses the wrong filter";
const MOST_TOKENS = 4000;

type Step = (tool: string, args: Record<string, unknown>) => Promise<string>;

function pick(answer: string, pattern: RegExp): string {
  const found = pattern.exec(answer)?.[1];
  if (found === undefined) throw new Error(`the answer has nothing like ${pattern}`);
  return found;
}

async function walk(step: Step): Promise<void> {
  const hits = await step("search", { query: SYMPTOM });
  const states = await step("navigate", { to: pick(hits, /\.c:\d+ +(\S+\.filter) /), direction: "upstream" });
  const origins = await step("navigate", { to: pick(states, /#(\d+) .*Parse/) });
  const parameter = `param:${pick(origins, /\.py:\d+ +#\d+ (\w[\w.]*):/)}`;

  const inPython = await step("navigate", { to: parameter, direction: "downstream", radius: 1 });
  const inC = await step("navigate", { to: pick(inPython, /#(\d+) .*python→c/), radius: 3 });
  const choice = pick(inC, /(\S+:\d+) +#\d+ .*case /);
  await step("ask", { capability: "source-window", arguments: { at: choice, radius: 4 } });

  const from = `ret:${pick(inC, /#\d+ (\w+)\.filter: \w+ = \1\(/)}`;
  const to = `${pick(hits, /the best is (\S+)/)}.${pick(inPython, /: (\w+) = .*python→c/)}`;
  pick(await step("ask", { capability: "source-to-sink", arguments: { from, to } }), /(c→python)/);
}

await run(async () => {
  const root = join(CORPUS_FOLDER, "pillow/src");
  if (!existsSync(root)) throw new Error("Pillow is missing; fetch it with: npm run corpus pillow");
  const scratch = mkdtempSync(join(tmpdir(), "dtg-walk-"));
  const { client, call } = await connect(root, "--annotations", join(scratch, "annotations.jsonl"));
  let total = 0;
  try {
    while ((await call("summary")).text.includes("still being built"));
    await walk(async (tool, args) => {
      const { text, isError } = await call(tool, args);
      total += countTokens(text);
      console.log(`> ${tool} ${JSON.stringify(args)}\n${text}\n(${countTokens(text)} tokens)\n`);
      if (isError) throw new Error("the call failed");
      return text;
    });
    const definitions = countTokens(JSON.stringify((await client.listTools()).tools));
    console.log(`${total} tokens of answers; the tools' definitions take ${definitions}`);
  } finally {
    await client.close();
    rmSync(scratch, { recursive: true });
  }
  if (total >= MOST_TOKENS) throw new Error(`the walk should take under ${MOST_TOKENS} tokens`);
});
