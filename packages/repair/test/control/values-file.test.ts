import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../../test/support/folders.ts";
import { graphOf } from "../../../../test/support/graphs.ts";
import { TRAINED } from "../../src/control/trained.ts";
import { type Lesson, learn } from "../../src/control/values.ts";
import { readValues, saveLessons } from "../../src/control/values-file.ts";
import { exploring, FIXED, fixes, SHOP } from "./programs.ts";

const LESSON: Lesson = { setting: "traced", action: "validate", features: { bias: 1 }, gain: 1 };
const stored = (version: number, values: unknown): string =>
  JSON.stringify({ format: "dtg-action-values", version, values });

test("what one run learns changes the choices of later ones", async () => {
  const graph = await graphOf(SHOP);
  const options = { policy: "learned", values: join(folderWith({}), "new", "values.json") } as const;
  const run = async () => (await exploring(graph, { total: 1, label: 0.99 }, fixes("label"), options)).foci;
  expect((await run())[0]).toBe("total");
  for (let count = 0; count < 50; count++) await run();
  expect(await run()).toEqual(["label"]);
});

test("by default they are kept in the state folder, where greedy and `false` write nothing", async () => {
  const [graph, state] = [await graphOf(SHOP), folderWith({})];
  vi.stubEnv("DTG_STATE_DIR", state);
  onTestFinished(() => void vi.unstubAllEnvs());
  await exploring(graph, { rate: 1 }, () => FIXED, { policy: "greedy", values: undefined });
  await exploring(graph, { rate: 1 }, () => FIXED, { policy: "learned", values: false });
  expect(readdirSync(state)).toEqual([]);
  await exploring(graph, { rate: 1 }, () => FIXED, { policy: "learned", values: undefined });
  expect(readdirSync(state)).toEqual(["action-values.json"]);
});

test("runs that save at once lose no lesson", async () => {
  const file = join(folderWith({ "values.json": "" }), "values.json");
  const lessons = Array.from({ length: 6 }, () => LESSON);
  await Promise.all(lessons.map((lesson) => saveLessons(file, [lesson])));
  expect(await readValues(file)).toEqual(learn(TRAINED, lessons));
});

test.each([
  [stored(1, TRAINED).slice(0, 99), "holds damaged action values"],
  [stored(1, { traced: TRAINED.traced }), "holds damaged action values"],
  [stored(1, TRAINED).replace(/"bias":[^,}]+/, '"bias":1e999'), "holds damaged action values"],
  [stored(2, {}), "holds action values of version 2, and this dtg reads up to 1"],
  ["my notes", "is no file of action values"],
  ["null", "is no file of action values"],
])("a bad file is refused before any attempt, and left alone (%#)", async (text, why) => {
  const values = join(folderWith({ "values.json": text }), "values.json");
  const refusal = { code: "input", message: expect.stringContaining(`${values} ${why}`) };
  const answer = vi.fn(() => FIXED);
  await expect(
    exploring(await graphOf(SHOP), { rate: 1 }, answer, { policy: "learned", values }),
  ).rejects.toMatchObject(refusal);
  await expect(saveLessons(values, [LESSON])).rejects.toMatchObject(refusal);
  expect(answer).not.toHaveBeenCalled();
  expect(readFileSync(values, "utf8")).toBe(text);
});

test("a folder is refused", async () => {
  await expect(readValues(folderWith({}))).rejects.toThrow("is not a file");
});

test.each([
  ["damaged", (file: string) => writeFileSync(file, "my notes")],
  ["made a folder", (file: string) => mkdirSync(file)],
])("a fix is not lost if the file is %s during the search", async (_, spoil) => {
  const values = join(folderWith({}), "values.json");
  const answer = () => {
    spoil(values);
    return FIXED;
  };
  const { ending, warning } = await exploring(await graphOf(SHOP), { rate: 1 }, answer, { policy: "learned", values });
  expect(ending).toBe("fixed");
  expect(warning).toContain(`was not saved: ${values}`);
});
