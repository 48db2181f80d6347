import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, predictionsIn, shop, summing } from "./support/batches.ts";
import { treeOf } from "./support/bugs.ts";
import { writeFiles } from "./support/folders.ts";
import type { Step } from "./support/model-server.ts";
import { repairing } from "./support/repairs.ts";

test("Ctrl-C keeps the predictions so far, and the same command resumes", async () => {
  const { folder, repos, instance } = shop();
  writeFiles(folder, { "instances.jsonl": jsonLines([instance("a"), instance("b")]) });
  const predictions = join(folder, "predictions.jsonl");
  const args = ["--batch", join(folder, "instances.jsonl"), "--repos", repos, "-o", predictions];
  const steps: Step[] = [...summing(), { fault: "hang" }, ...summing()];
  const { start, expectUntouched } = await repairing((_, index) => {
    if (index === 2) first.child.kill("SIGINT");
    return steps[index];
  });
  const first = start(args);
  expect(await first.ended).toMatchObject({ signal: "SIGINT", stderr: expect.stringContaining("1 instance left") });
  expect(predictionsIn(predictions)).toMatchObject([{ instance_id: "a" }]);

  const { status, stdout, stderr } = await start([...args, "--json"]).ended;
  expect(stderr).toContain("1/1 b: unverified");
  expect(stderr).toContain("(0 fixed, 1 unverified, 0 empty), beside 1 from before");
  expect([status, JSON.parse(stdout).left]).toEqual([0, 0]);
  expect(predictionsIn(predictions)).toMatchObject([{ instance_id: "a" }, { instance_id: "b" }]);
  expectUntouched();
});

test("a wrong key ends the batch with status 1, and is shown nowhere", async () => {
  const { repos, instance } = shop();
  const { start, root } = await repairing([], { "all.jsonl": jsonLines([instance("a"), instance("b")]) });
  const key = "sk-mistaken-1234";
  const { status, stderr } = await start(["--batch", "all.jsonl", "--repos", repos], { OPENAI_API_KEY: key }).ended;
  expect([status, predictionsIn(join(root, "predictions.jsonl"))]).toEqual([1, []]);
  expect(stderr).toMatch(/the batch stopped: .* did not accept the credentials/);
  expect(stderr + JSON.stringify(treeOf(root))).not.toContain(key);
});

test.each([
  [["--batch", "all.jsonl", "--apply"], "cannot be used with option '--apply'"],
  [["--batch", "all.jsonl", "--issue", "issue.md"], "cannot be used with option '--issue"],
  [["--issue", "issue.md", "--repos", "."], "--repos needs --batch FILE"],
])("%j is a wrong use", async (args, message) => {
  const { start } = await repairing([]);
  expect(await start(args).ended).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
