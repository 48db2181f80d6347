/** `npm run corpus [NAME…]`: unpacks the pinned source releases into `.corpus/`. None of their code runs. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../run.ts";
import { downloadDebianSources } from "./debian.ts";
import { CORPUS_FOLDER, type Release, releasesNamed } from "./releases.ts";

const DOWNLOADER = fileURLToPath(new URL("download.py", import.meta.url));
/** Holds the hash of the archive that a folder came from. */
const STAMP = ".sha256";

function isUnpacked({ name, sha256 }: Release): boolean {
  const stamp = join(CORPUS_FOLDER, name, STAMP);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === sha256;
}

function unpack({ name, version, sha256, debian }: Release, scratch: string): void {
  const archive = join(scratch, debian?.archive ?? `${name}.tar.gz`);
  if (!existsSync(archive)) throw new Error(`${name} ${version} is not the version that this machine's mirrors offer`);
  const actual = createHash("sha256").update(readFileSync(archive)).digest("hex");
  if (actual !== sha256) throw new Error(`${name} ${version} has the hash ${actual}, not ${sha256}`);

  const unpacked = join(scratch, name);
  mkdirSync(unpacked);
  const members = debian ? (debian.files?.map((file) => `${debian.folder}/${file}`) ?? [debian.folder]) : [];
  const depth = debian?.folder.split("/").length ?? 1;
  execFileSync("tar", ["-xf", archive, "-C", unpacked, `--strip-components=${depth}`, "--no-same-owner", ...members]);
  writeFileSync(join(unpacked, STAMP), sha256);
  rmSync(join(CORPUS_FOLDER, name), { recursive: true, force: true });
  renameSync(unpacked, join(CORPUS_FOLDER, name));
}

function fetchReleases(releases: readonly Release[]): void {
  mkdirSync(CORPUS_FOLDER, { recursive: true });
  const scratch = mkdtempSync(join(CORPUS_FOLDER, ".download-"));
  try {
    const requirements = releases.filter(({ debian }) => !debian).map(({ name, version }) => `${name}==${version}`);
    if (requirements.length > 0) execFileSync("python3", [DOWNLOADER, scratch, ...requirements], { stdio: "inherit" });
    const packages = new Set(releases.flatMap(({ debian }) => debian?.package ?? []));
    if (packages.size > 0) downloadDebianSources([...packages], scratch);
    for (const release of releases) unpack(release, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

await run((names) => {
  const releases = releasesNamed(names);
  const missing = releases.filter((release) => !isUnpacked(release));
  if (missing.length > 0) fetchReleases(missing);
  for (const { name, version } of releases) console.log(`.corpus/${name} ${version}`);
});
