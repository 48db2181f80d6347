/** Saves the upstream archives of Debian source packages, through the machine's own mirrors and without changing its lists. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const SOURCE_LISTS = ["/etc/apt/sources.list", "/etc/apt/sources.list.d/debian.sources"];

export function downloadDebianSources(packages: readonly string[], folder: string): void {
  const lists = SOURCE_LISTS.filter(existsSync);
  if (lists.length === 0) throw new Error(`${packages.join(", ")} can only be fetched on Debian 12`);
  const state = join(folder, "apt");
  mkdirSync(join(state, "lists", "partial"), { recursive: true });
  mkdirSync(join(state, "sources"));
  for (const list of lists) {
    const sources = readFileSync(list, "utf8").replace(/^(Types: )?deb(?=\s)/gm, "$1deb-src");
    writeFileSync(join(state, "sources", basename(list)), sources);
  }
  const options = [
    "-qq",
    `-oDir::Etc::SourceList=${join(state, "none")}`,
    `-oDir::Etc::SourceParts=${join(state, "sources")}`,
    `-oDir::State::Lists=${join(state, "lists")}`,
    `-oDir::Cache=${state}`,
  ];
  for (const command of [["update"], ["source", "--download-only", "--tar-only", ...packages]]) {
    execFileSync("apt-get", [...options, ...command], { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
  }
}
