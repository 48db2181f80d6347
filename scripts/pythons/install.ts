/** `npm run pythons`: makes the environments, from interpreters on the PATH, in pyenv, or else from conda-forge. */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../run.ts";
import { PYTHONS_FOLDER, programIn, VERSIONS, type Version } from "./environments.ts";

const REQUIREMENTS = fileURLToPath(new URL("requirements.txt", import.meta.url));

const works = (program: string, ...args: string[]): boolean => spawnSync(program, args).status === 0;

function inPyenv(version: Version): string[] {
  const folder = join(process.env.PYENV_ROOT ?? join(homedir(), ".pyenv"), "versions");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith(`${version}.`)) : [];
  return names.map((name) => join(folder, name, "bin", "python"));
}

function interpreter(version: Version): string | undefined {
  const found = [`python${version}`, ...inPyenv(version)].find((python) => works(python, "-c", "import ensurepip"));
  if (found || !works("micromamba", "--version")) return found;
  const prefix = join(PYTHONS_FOLDER, `conda-${version}`);
  execFileSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", `python=${version}`]);
  return join(prefix, "bin", "python");
}

function install(version: Version): boolean {
  const stamp = join(PYTHONS_FOLDER, version, "requirements.txt");
  const wanted = readFileSync(REQUIREMENTS, "utf8");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return true;
  const python = interpreter(version);
  if (!python) return false;
  execFileSync(python, ["-m", "venv", "--clear", join(PYTHONS_FOLDER, version)], { stdio: "inherit" });
  const pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement", REQUIREMENTS];
  execFileSync(programIn(version), pip, { stdio: "inherit" });
  writeFileSync(stamp, wanted);
  return true;
}

await run(() => {
  const missing = VERSIONS.filter((version) => !install(version));
  if (missing.length > 0) throw new Error(`found no Python ${missing.join(", ")}; install it, or micromamba`);
});
