/** Each project's folder in `.accuracy/`: a Python environment, and a copy of the release for its tests to run in. */
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CORPUS_FOLDER } from "../corpus/releases.ts";
import type { Project } from "./projects.ts";

const ACCURACY_FOLDER = fileURLToPath(new URL("../../.accuracy", import.meta.url));
const PYTHON_VERSION = "3.12";
const PRINT_VERSION = "import sys; print('%d.%d' % sys.version_info[:2])";

export const folderOf = ({ name }: Project): string => join(ACCURACY_FOLDER, name);

export function releaseOf({ name }: Project): string {
  const release = join(CORPUS_FOLDER, name);
  if (!existsSync(release)) throw new Error(`${name} is not in .corpus; run: npm run corpus ${name}`);
  return release;
}

function basePython(): string {
  const python = process.env.DTG_ACCURACY_PYTHON ?? `python${PYTHON_VERSION}`;
  if (spawnSync(python, ["-c", PRINT_VERSION], { encoding: "utf8" }).stdout?.trim() === PYTHON_VERSION) return python;
  throw new Error(
    `${python} does not run Python ${PYTHON_VERSION}; set DTG_ACCURACY_PYTHON to an interpreter that does`,
  );
}

/** Installs the pinned packages unless they are there, and gives the environment's folder. */
export function prepareEnvironment(project: Project): string {
  const environment = join(folderOf(project), "venv");
  const pins = fileURLToPath(new URL(`requirements/${project.name}.txt`, import.meta.url));
  const wanted = readFileSync(pins, "utf8");
  const stamp = join(environment, "requirements.txt");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
    execFileSync(basePython(), ["-m", "venv", "--clear", environment], { stdio: "inherit" });
    const install = ["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--requirement", pins];
    execFileSync(join(environment, "bin", "python"), install, { stdio: "inherit" });
    writeFileSync(stamp, wanted);
  }
  return realpathSync(environment);
}

/** A fresh copy of the release, with the compiled files of its wheel beside the Python sources. */
export function prepareCopy(project: Project, environment: string, copy = join(folderOf(project), "copy")): string {
  rmSync(copy, { recursive: true, force: true });
  cpSync(realpathSync(releaseOf(project)), copy, { recursive: true });
  for (const folder of project.compiled ?? []) {
    const installed = join(environment, "lib", `python${PYTHON_VERSION}`, "site-packages", folder);
    cpSync(installed, join(copy, project.sources, folder), {
      recursive: true,
      filter: (path) => path === installed || /\.(so|dylib)\b/.test(path.slice(installed.length)),
    });
  }
  return realpathSync(copy);
}
