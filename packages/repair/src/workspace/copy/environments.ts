/** Stand-ins for virtual environments. They import what the real one holds, and what is installed stays in them. */
import { mkdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { pathWithin, statsOf } from "../paths.ts";
import { copyFile, namesIn } from "./files.ts";

const PROGRAM_FOLDERS = ["bin", "Scripts"];
/** A larger file among the programs is no script. */
const MAX_SCRIPT_BYTES = 2 ** 20;

function copyProgram(name: string, from: string, to: string, relocate: (text: string) => string): void {
  const [source, target] = [join(from, name), join(to, name)];
  const stats = statsOf(source);
  if (stats?.isSymbolicLink()) {
    const link = readlinkSync(source);
    const destination = resolve(dirname(source), link);
    symlinkSync(!isAbsolute(link) && pathWithin(from, destination) ? link : destination, target);
  } else if (stats?.isFile()) {
    const bytes = stats.size <= MAX_SCRIPT_BYTES ? readFileSync(source) : undefined;
    if (!bytes || bytes.includes(0)) copyFile(source, target, stats);
    // Scripts name their environment by its full path.
    else
      writeFileSync(
        target,
        relocate(bytes.toString()).replaceAll(from, () => to),
        { mode: stats.mode },
      );
  }
}

export function standInFor(from: string, to: string, relocate: (text: string) => string): void {
  mkdirSync(to);
  writeFileSync(join(to, "pyvenv.cfg"), readFileSync(join(from, "pyvenv.cfg")));
  for (const folder of PROGRAM_FOLDERS) {
    for (const name of namesIn(join(from, folder))) {
      mkdirSync(join(to, folder), { recursive: true });
      copyProgram(join(folder, name), from, to, relocate);
    }
  }
  const libraries = ["lib", "lib64"].flatMap((lib) => namesIn(join(from, lib)).map((python) => join(lib, python)));
  for (const packages of ["Lib", ...libraries].map((library) => join(library, "site-packages"))) {
    if (!statsOf(join(from, packages))) continue;
    mkdirSync(join(to, packages), { recursive: true });
    const bytes = Buffer.from(join(from, packages)).toString("hex");
    const line = `import os, site; site.addsitedir(os.fsdecode(bytes.fromhex("${bytes}")))\n`;
    writeFileSync(join(to, packages, "dtg-stand-in.pth"), line);
  }
}
