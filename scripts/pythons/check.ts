/** `npm run check:python`: the format, lint and types of the project's own Python. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { run } from "../run.ts";
import { MAIN_VERSION, PYTHONS_FOLDER, problemWithPython, programIn, VERSIONS } from "./environments.ts";

/** Each has a `sitecustomize`, so mypy takes them one at a time. */
const FOLDERS = ["packages/observe/tracer", "packages/repair/python"];

const CHECKS = [
  ["ruff", "format", "--check", "--quiet", ...FOLDERS],
  ["ruff", "check", "--quiet"],
  // Each version has branches of its own.
  ...VERSIONS.flatMap((version) =>
    FOLDERS.map((folder) => [
      "mypy",
      "--strict",
      "--no-error-summary",
      `--python-version=${version}`,
      `--cache-dir=${join(PYTHONS_FOLDER, "mypy")}`,
      folder,
    ]),
  ),
];

await run(() => {
  const problem = problemWithPython(MAIN_VERSION);
  if (problem) throw new Error(problem);
  const failed = CHECKS.filter(
    ([program, ...args]) => spawnSync(programIn(MAIN_VERSION, program), args, { stdio: "inherit" }).status !== 0,
  );
  if (failed.length > 0) throw new Error(`failed: ${failed.map((check) => check.join(" ")).join("; ")}`);
});
