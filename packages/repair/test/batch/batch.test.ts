import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FAULTY, git, HIDDEN, jsonLines, predictionsIn, shop, summing } from "../../../../test/support/batches.ts";
import { treeOf } from "../../../../test/support/bugs.ts";
import { folderWith } from "../../../../test/support/folders.ts";
import { type Script, startModelServer } from "../../../../test/support/model-server.ts";
import { describeWithPython, PYTEST } from "../../../../test/support/suites.ts";
import { repairBatch } from "../../src/batch/batch.ts";
import type { BatchOptions } from "../../src/batch/options.ts";
import { Predictions } from "../../src/batch/predictions.ts";
import { openModel } from "../../src/model/open.ts";

const FIX = summing();

async function batchOf(script: Script, moreFiles?: Record<string, string>) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const model = await openModel({ ...server.options(), retries: 0 });
  const project = shop(moreFiles);
  const [instances, predictions] = ["instances.jsonl", "out/predictions.jsonl"].map((name) =>
    join(project.folder, name),
  );
  return {
    ...project,
    server,
    predictions,
    /** A text stands for a good instance of that id. */
    run(rows: readonly unknown[], { each, ...options }: Partial<BatchOptions> = {}) {
      writeFileSync(instances, jsonLines(rows.map((row) => (typeof row === "string" ? project.instance(row) : row))));
      const settings = { instances, predictions, model, repos: project.repos };
      return repairBatch({ ...settings, each: { policyValues: false, ...each }, ...options });
    },
    patches: () => Object.fromEntries(predictionsIn(predictions).map((row) => [row.instance_id, row.model_patch])),
    report: (id: string) => JSON.parse(readFileSync(`${predictions}.reports/${id}.json`, "utf8")),
  };
}

test("a prediction applies to its commit, and is written without sight of the solution", async () => {
  const { run, predictions, clone, commit, folder, server, report } = await batchOf(FIX);
  const before = treeOf(clone);
  expect(await run(["a"])).toMatchObject({ outcomes: [{ id: "a", status: "unverified" }], left: 0, stopped: null });
  expect(treeOf(clone)).toEqual(before);
  expect(server.requests[0].text).toContain("leaves out the first");
  expect(JSON.stringify(server.requests)).not.toContain(HIDDEN);
  expect(report("a")).toMatchObject({ instance_id: "a", status: "unverified", cost: { requests: 2 } });

  const [prediction] = predictionsIn(predictions);
  expect(prediction).toEqual({
    instance_id: "a",
    model_name_or_path: "dtg-openai__scripted",
    model_patch: expect.any(String),
  });
  expect(readFileSync(predictions, "utf8")).toContain("Gr\\u00f6\\u00dfe");
  writeFileSync(join(folder, "a.diff"), prediction.model_patch);
  git(clone, "checkout", commit);
  git(clone, "apply", join(folder, "a.diff"));
  expect(readFileSync(join(clone, "shop.py"), "utf8")).toBe(FAULTY.replace("[1:]", ""));
});

test("bad instances get no prediction, and the batch goes on", async () => {
  const { run, instance, patches, report } = await batchOf(FIX);
  const { outcomes, left } = await run([
    7,
    instance("../up"),
    instance("b", { repo: "--upload-pack=x/y" }),
    instance("c", { repo: "acme/.." }),
    instance("d", { base_commit: "HEAD" }),
    instance("e", { problem_statement: " " }),
    instance("f", { repo: "acme/other" }),
    instance("g", { base_commit: "0".repeat(40) }),
    "a",
    "a",
  ]);
  expect(outcomes.map(({ id, cause }) => `${id}: ${cause}`)).toEqual(
    [
      "line 1: it is not a JSON object",
      "line 2: instance_id must be",
      "b: repo must be",
      "c: repo must be",
      "d: base_commit must be",
      "e: problem_statement must be",
      "f: .* has no clone named acme__other",
      "g: .* has no commit 0000",
      "a: no failing test",
      "line 10: an earlier instance is also named a",
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect([Object.keys(patches()), left, report("g").status]).toEqual([["a"], 9, "error"]);
});

test("what the model cannot do is an empty prediction, and is not tried again", async () => {
  const { run, patches, server } = await batchOf([{ text: "No.", stop: "refusal" }, ...FIX]);
  await run(["a", "b"], { only: ["a"] });
  expect(await run(["a", "b"])).toMatchObject({ earlier: 1, left: 0, outcomes: [{ id: "b" }] });
  expect(patches()).toEqual({ a: "", b: expect.stringContaining("+    return sum(prices)") });
  expect(server.requests).toHaveLength(3);
});

test.each([401, 402])("status %d stops the batch at once, with no prediction", async (status) => {
  const { run, patches } = await batchOf(() => ({ status }));
  expect(await run(["a", "b"])).toMatchObject({
    outcomes: [{ id: "a" }],
    left: 2,
    stopped: expect.stringContaining(`${status}`),
  });
  expect(patches()).toEqual({});
});

test("a failing server stops the batch at the third instance, and the next run starts with the others", async () => {
  const down = { status: 503 };
  const { run, patches } = await batchOf([down, down, down, ...FIX, down, ...FIX, down]);
  const ids = ["a", "b", "c", "d"];
  expect(await run(ids)).toMatchObject({ left: 4, stopped: "the model failed on 3 instances in a row" });
  const { outcomes, stopped } = await run(ids);
  expect([outcomes.map(({ id }) => id).join(""), stopped]).toEqual(["dabc", null]);
  expect(Object.keys(patches())).toEqual(["d", "b"]);
});

test("instances and predictions may be JSON lists", async () => {
  const { run, folder, instance } = await batchOf([...FIX, ...FIX]);
  const [instances, predictions] = [join(folder, "list.json"), join(folder, "predictions.json")];
  writeFileSync(instances, `\ufeff${JSON.stringify([instance("a"), instance("b")], null, 1)}`);
  await run([], { instances, predictions, only: ["b"] });
  await run([], { instances, predictions });
  expect(JSON.parse(readFileSync(predictions, "utf8"))).toMatchObject([{ instance_id: "b" }, { instance_id: "a" }]);
});

test("batches that share a file lose none of each other's predictions", async () => {
  const file = join(folderWith({}), "predictions.jsonl");
  const ids = [..."abcdef"];
  await Promise.all(ids.map((id) => new Predictions(file, "model").add(id, "")));
  expect(
    predictionsIn(file)
      .map((row) => row.instance_id)
      .sort(),
  ).toEqual(ids);
});

test.each([
  ["my notes\n", "its line 1 is not a prediction"],
  ['{"instance_id":"a","repo":"acme/shop"}\n', "is not a prediction"],
  ['{"instance_id":"z","model_name_or_path":"other","model_patch":""}\n', "it has predictions of other"],
])("a file that holds %j is left alone", async (text, why) => {
  const { run, folder } = await batchOf([]);
  const predictions = join(folder, "taken.jsonl");
  writeFileSync(predictions, text);
  await expect(run(["a"], { predictions })).rejects.toThrow(why);
  expect(readFileSync(predictions, "utf8")).toBe(text);
});

test.each<[unknown[], Partial<BatchOptions>, string]>([
  [[], {}, "holds no SWE-bench instances"],
  [[{ name: "a" }], {}, "holds no SWE-bench instances"],
  [["a"], { instances: "missing.jsonl" }, "there is no such file"],
  [["a"], { only: ["z"] }, "has no instance z"],
  [["a"], { repos: "missing" }, "no folder of clones"],
  [["a"], { predictions: "out.txt" }, "only from .jsonl or .json"],
  [["a"], { instance: "a" } as object, "repairBatch has no option instance"],
  [["a"], { only: "a" } as object, "only must be a list"],
  [["a"], { revealTests: true }, "needs a test command"],
])("%j with %j is refused before anything is written", async (rows, options, message) => {
  const { run, predictions } = await batchOf([]);
  await expect(run(rows, options)).rejects.toThrow(message);
  expect(existsSync(predictions)).toBe(false);
});

describeWithPython("with a test command", () => {
  const UNRELATED = { "test_other.py": "def test_unrelated():\n    assert False\n" };

  test("a patch that breaks a test is not the prediction, and a test that always failed may be ignored", async () => {
    const named = `import os
def test_named():
    names = ["INSTANCE_ID", "REPO", "REPO_VERSION"]
    assert [os.environ["DTG_" + name] for name in names] == ["a", "acme/shop", "1.2"]
`;
    const script = [...summing("prices, 1"), ...FIX];
    const { run, patches, report, server } = await batchOf(script, { ...UNRELATED, "test_named.py": named });
    await run(["a"], { each: { test: PYTEST }, ignoreFailing: true });
    const attempts = [{ verdict: "failed" }, { verdict: "passed" }];
    expect(report("a")).toMatchObject({ status: "unverified", baseline: { failing: 1, passing: 3 }, attempts });
    expect(patches().a).toContain("+    return sum(prices)\n");
    expect(JSON.stringify(server.requests)).not.toContain(HIDDEN);
  });

  test("revealed tests judge the patch, stay out of it, and are named in the prediction", async () => {
    const { run, predictions, report } = await batchOf([...summing("prices[2:]"), ...FIX], UNRELATED);
    await run(["a"], { each: { test: PYTEST }, revealTests: true });
    expect(report("a")).toMatchObject({ status: "fixed", attempts: [{ verdict: "failed" }, { verdict: "passed" }] });
    const [{ model_name_or_path, model_patch }] = predictionsIn(predictions);
    expect(model_name_or_path).toBe("dtg-openai__scripted-tests-revealed");
    expect(model_patch).not.toContain(HIDDEN);
  });
});
