import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { formatAnswer, Investigation, type InvestigationOptions, replay } from "@dtg/agent";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith, writeFiles } from "../../../test/support/folders.ts";
import { graphOf, ORDERS } from "../../../test/support/graphs.ts";
import { countTokens } from "../src/ask/tokens.ts";

const CHAIN = `def run(v0):\n${Array.from({ length: 90 }, (_, at) => `    v${at + 1} = v${at} + 1\n`).join("")}`;
const LONG = { from: "param:run.v0", to: "run.v90" };
const SHORT = { from: "param:handle_order.ref", to: "handle_order.key" };

async function investigating(options: InvestigationOptions = {}) {
  const graph = await graphOf({ "orders.py": ORDERS, "chain.py": CHAIN });
  const scratch = folderWith({});
  const [trace, annotations] = [join(scratch, "trace.jsonl"), join(scratch, "notes.jsonl")];
  const investigation = await Investigation.open(graph, { trace, annotations, ...options });
  onTestFinished(() => investigation.close());
  const statusesAfter = async (files: Record<string, string>) => {
    writeFiles(graph.root, files);
    await graph.update();
    return (await replay(graph, trace)).map(({ status }) => status);
  };
  return { graph, investigation, trace, annotations, statusesAfter };
}

describe("the budget", () => {
  test("of tokens shortens the last answer, and is never passed", async () => {
    const { investigation } = await investigating({ budget: { tokens: 400 }, goal: "follow v0" });
    const taken = countTokens(formatAnswer(await investigation.ask("source-to-sink", LONG)));
    expect(taken).toBeLessThanOrEqual(400);
    expect(investigation.toJSON().spent).toEqual({ steps: 1, tokens: taken });
    await expect(investigation.ask("source-to-sink", LONG)).rejects.toMatchObject({
      code: "budget",
      message: expect.stringMatching(/budget of tokens is spent.*follow v0.*found: param:run.v0 reaches run.v90/),
    });
  });

  test("of steps holds for calls made at once, and a failed or cancelled call is free", async () => {
    const { investigation } = await investigating({ budget: { steps: 2 } });
    const outcomes = await Promise.allSettled([
      investigation.ask("source-to-sink", {}),
      investigation.ask("source-to-sink", SHORT, { signal: AbortSignal.abort() }),
      ...[1, 2, 3].map(() => investigation.ask("source-to-sink", SHORT)),
    ]);
    expect(outcomes.map(({ status }) => status)).toEqual([
      "rejected",
      "rejected",
      "fulfilled",
      "fulfilled",
      "rejected",
    ]);
  });
});

test("the summary keeps the latest findings, in a bounded size", async () => {
  const { investigation } = await investigating();
  for (let at = 1; at <= 90; at++) await investigation.ask("source-to-sink", { ...LONG, to: `run.v${at}` });
  const summary = await investigation.summary();
  expect(summary).toMatch(/^spent: 90 steps.*reaches run\.v90 in 90 steps \(chain\.py:2, chain\.py:3\)$/s);
  expect(countTokens(summary)).toBeLessThan(700);
});

test("goes on from its JSON", async () => {
  const { graph, investigation } = await investigating({ goal: "follow ref" });
  await investigation.ask("navigate", { to: SHORT.from, hypothesis: "tidy drops zeros" });
  const later = await Investigation.open(graph, { state: JSON.parse(JSON.stringify(investigation)) });
  expect(await later.summary()).toMatch(/^goal: follow ref\nhypothesis: tidy drops zeros\nspent: 1 steps/);
  expect((await later.ask("navigate", { to: 1 })).summary).toContain("at tidy.ref");
});

describe("a replay", () => {
  test("tells what holds from what moved and what changed", async () => {
    const { investigation, trace, statusesAfter } = await investigating({ goal: "follow ref" });
    const result = await investigation.ask("source-to-sink", SHORT);
    const { cursor } = await investigation.ask("source-to-sink", LONG);
    await investigation.ask("source-to-sink", LONG, { cursor });
    await investigation.ask("navigate", { to: "orders.py:3:ref" });
    await investigation.ask("navigate", { to: 1 });
    const [first] = readFileSync(trace, "utf8").split("\n");
    expect(JSON.parse(first)).toMatchObject({
      goal: "follow ref",
      capability: "source-to-sink",
      arguments: SHORT,
      result,
    });

    expect(await statusesAfter({})).toEqual(["holds", "holds", "holds", "holds", "holds"]);
    const shifted = `${"# note\n".repeat(20)}${ORDERS}`;
    expect(await statusesAfter({ "orders.py": shifted })).toEqual(["moved", "holds", "holds", "moved", "moved"]);
    const edited = { "orders.py": ORDERS, "chain.py": CHAIN.replace("v90 = v89 + 1", "v90 = 0") };
    expect(await statusesAfter(edited)).toEqual(["holds", "changed", "changed", "holds", "holds"]);
    expect((await statusesAfter({ "orders.py": "" }))[0]).toBe("changed");
  });

  test("writes no annotation and no step", async () => {
    const { investigation, trace, annotations, statusesAfter } = await investigating();
    await investigation.ask("annotate", { state: SHORT.from, type: "digits" });
    await investigation.ask("inspect-data", { state: SHORT.from });
    const written = () => [trace, annotations].map((file) => readFileSync(file, "utf8"));
    const before = written();
    expect(await statusesAfter({})).toEqual(["holds", "holds"]);
    expect(written()).toEqual(before);
  });

  test.each([
    ['{"dtgTrace":1,"goal":nu', "trace.jsonl:2 is not a step of a trace"],
    ['{"dtgTrace":2}\n', "trace.jsonl:2 is of trace version 2"],
  ])("names the line %s, which spoils no later one", async (line, message) => {
    const { graph, investigation, trace } = await investigating();
    await investigation.ask("source-to-sink", SHORT);
    appendFileSync(trace, line);
    await investigation.ask("source-to-sink", SHORT);
    await expect(replay(graph, trace)).rejects.toThrow(message);
    expect(JSON.parse(readFileSync(trace, "utf8").split("\n")[2]).capability).toBe("source-to-sink");
  });
});
