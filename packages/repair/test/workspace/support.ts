import { readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { MAIN_VERSION, problemWithPython, programIn } from "../../../../scripts/pythons/environments.ts";
import { describeUnless } from "../../../../test/support/requirements.ts";
import { stampOf, statsOf } from "../../src/workspace/paths.ts";
import type { Edit, Judged, Trial, Workspace, WorkspaceOptions } from "../../src/workspace/types.ts";
import { openWorkspace } from "../../src/workspace/workspace.ts";

export const PYTHON = programIn(MAIN_VERSION, "python");

export const describeWithPython = (name: string, body: () => void) =>
  describeUnless(problemWithPython(MAIN_VERSION), name, body);

export const SHOP_CODE = "def total(a, b):\n    return a - b\n\n\ndef double(a):\n    return a * 2\n";
export const SHOP_TESTS = `import unittest
import shop


class Shop(unittest.TestCase):
    def test_double(self):
        self.assertEqual(shop.double(4), 8)

    def test_total(self):
        self.assertEqual(shop.total(2, 3), 5)
`;
export const SHOP = { "shop.py": SHOP_CODE, "test_shop.py": SHOP_TESTS };
export const [DOUBLE, TOTAL] = ["double", "total"].map((name) => `test_shop.py::Shop::test_${name}`);

export const edit = (search: string, replace: string, file = "shop.py"): Edit => ({ file, search, replace });
export const FIX = edit("a - b", "a + b");

/** Closed when the test ends. `python` and `pytest` are on its PATH. */
export async function opened(root: string, options: Partial<WorkspaceOptions> = {}): Promise<Workspace> {
  const env = { PATH: dirname(PYTHON) + delimiter + process.env.PATH, ...options.env };
  const workspace = await openWorkspace({ root, ...options, env });
  onTestFinished(() => workspace.close());
  return workspace;
}

export function judged(trial: Trial): Judged {
  if (trial.kind === "refused") expect.fail(trial.feedback);
  return trial;
}

export const idsOf = (tests: readonly { readonly id: string }[]): string[] => tests.map(({ id }) => id);

/** Differs after any write beneath the folder. */
export function stampsIn(folder: string): Record<string, unknown> {
  const paths = ["", ...readdirSync(folder, { recursive: true, encoding: "utf8" })];
  return Object.fromEntries(
    paths.map((path) => [path, [statsOf(join(folder, path))].map((stats) => stats && stampOf(stats))]),
  );
}

export const read = (root: string, file: string): string => readFileSync(join(root, file), "latin1");
