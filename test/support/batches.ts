/** A repository with a fault, and SWE-bench instances of it. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { edit, plan } from "./bugs.ts";
import { folderWith, writeFiles } from "./folders.ts";

export const FAULTY =
  "def total(prices):\n    # Größe\n    return sum(prices[1:])\n\n\ndef count(prices):\n    return len(prices)\n";
const TESTS =
  "from shop import count, total\n\n\ndef test_count():\n    assert count([1]) == 1\n\n\ndef test_empty():\n    assert total([]) == 0\n";
/** In all that the model must not see. */
export const HIDDEN = "hidden_from_the_model";
const TEST_PATCH = `--- /dev/null
+++ b/test_total.py
@@ -0,0 +1,3 @@
+from shop import total
+def test_${HIDDEN}():
+    assert total([1, 2]) == 3
`;

/** A plan and its edit. */
export const summing = (what = "prices") => [
  plan("shop.py total", "Sum them all."),
  edit("shop.py", "    return sum(prices[1:])", `    return sum(${what})`),
];

export function git(folder: string, ...args: string[]): string {
  const settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...settings, ...args], { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
}

/** The clone is in `repos/acme__shop`. It has moved on to the solution, and has a change that is not committed. */
export function shop(moreFiles: Record<string, string> = {}) {
  const folder = folderWith({});
  const repos = join(folder, "repos");
  const clone = join(repos, "acme__shop");
  writeFiles(clone, { "shop.py": FAULTY, "test_shop.py": TESTS, ...moreFiles });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Begin"]]) git(clone, ...args);
  const commit = git(clone, "rev-parse", "HEAD");
  writeFiles(clone, { "shop.py": FAULTY.replace("[1:])", `)  # ${HIDDEN}`) });
  git(clone, "commit", "-am", "Mend");
  writeFiles(clone, { "notes.txt": HIDDEN });
  const instance = (id: string, changes: object = {}) => ({
    instance_id: id,
    repo: "acme/shop",
    base_commit: commit,
    problem_statement: "`total` leaves out the first of the prices.",
    version: "1.2",
    patch: HIDDEN,
    hints_text: HIDDEN,
    test_patch: TEST_PATCH,
    FAIL_TO_PASS: JSON.stringify([`test_total.py::test_${HIDDEN}`]),
    PASS_TO_PASS: JSON.stringify([HIDDEN]),
    ...changes,
  });
  return { folder, repos, clone, commit, instance };
}

export function jsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function predictionsIn(
  file: string,
): { instance_id: string; model_name_or_path: string; model_patch: string }[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
