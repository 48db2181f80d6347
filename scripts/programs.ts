/** Finds the programs that only some tests and scripts need. */
import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** Each program's usual names. */
const NAMES = {
  chromium: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
  dot: ["dot"],
  gcc: ["gcc"],
  git: ["git"],
  java: ["java"],
  lua: ["lua5.4"],
  make: ["make"],
  mvn: ["mvn"],
  openssl: ["openssl"],
  patch: ["patch"],
} as const;

/** Neo4j 5 runs on nothing older. */
const OLDEST_JAVA = 17;

export type Program = keyof typeof NAMES;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Its full path, if it is on the PATH. */
export function findProgram(program: Program): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => folder !== "");
  return NAMES[program].flatMap((name) => folders.map((folder) => resolve(folder, name))).find(isProgram);
}

/** Why it cannot be used, if so. */
export function problemWith(program: Program): string | undefined {
  const path = findProgram(program);
  if (path === undefined) return `${program} is not on the PATH`;
  if (program !== "java") return undefined;
  // macOS has a `java` even where no Java is installed.
  const version = /version "(\d+)/.exec(spawnSync(path, ["-version"], { encoding: "utf8" }).stderr)?.[1];
  return Number(version) >= OLDEST_JAVA ? undefined : `${path} is not Java ${OLDEST_JAVA} or later`;
}
