/** Keeps edits inside the root. */
import { dirname, isAbsolute, join, resolve } from "node:path";
import { namesIn } from "../copy/files.ts";
import type { WorkingCopy } from "../copy/working-copy.ts";
import { pathWithin, realPathOf, statsOf } from "../paths.ts";
import { Rejection } from "../rejection.ts";

/** Of most file systems. */
const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 1024;
/** `git~1` is the short name of `.git` on Windows. */
const TOOL_FOLDER = /^(?:\.git|git~\d|\.hg|\.svn|\.bzr|\.jj|__pycache__|(?:site|dist)-packages|.*\.(?:egg|dist)-info)$/;

/** As a file system may compare names: in any case, and without dots or spaces at the end. */
export const folded = (name: string): string =>
  name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[. ]+$/, "");

function whyUnfit(file: string, copy: WorkingCopy): string | undefined {
  const parts = file.split("/");
  if (parts.some((part) => TOOL_FOLDER.test(folded(part)))) return "belongs to version control or to an installation";
  for (const [index, part] of parts.entries()) {
    const path = parts.slice(0, index + 1).join("/");
    const [stats, isLast] = [statsOf(join(copy.root, path)), index === parts.length - 1];
    if (!stats) {
      const twin = namesIn(dirname(join(copy.root, path))).find((name) => folded(name) === folded(part));
      if (twin) return `differs only in spelling from ${[...parts.slice(0, index), twin].join("/")}`;
      if (!isLast && copy.kept(path)) return `lies beneath ${path}, which is no folder`;
      if (isLast && copy.checkpoint.has(path)) return "is made by the build";
    } else if (isLast ? !stats.isFile() : !stats.isDirectory()) {
      return isLast ? "is no regular file" : `lies beneath ${path}, which is no folder`;
    } else if (!copy.checkpoint.has(path) || statsOf(join(copy.root, path, "pyvenv.cfg"))) {
      return "is no part of the project as it was copied";
    }
  }
  return undefined;
}

/** The path from the root, with links resolved. */
export function confine(given: string, copy: WorkingCopy): string {
  const refuse = (why: string) => new Rejection("guard", `${JSON.stringify(given.slice(0, MAX_NAME_BYTES))} ${why}.`);
  const parts = given.split(/[\\/]/);
  const isTooLong =
    Buffer.byteLength(given) > MAX_PATH_BYTES || parts.some((part) => Buffer.byteLength(part) > MAX_NAME_BYTES);
  if (given.trim() === "" || isTooLong || /[\p{Cc}\p{Cf}\p{Cs}]/u.test(given)) throw refuse("is no name for a file");
  if (isAbsolute(given) || /^(?:[a-z]:|\\)/i.test(given) || parts.includes(".."))
    throw refuse("is no path within the root. Give it from the root, without `..`");
  const file = pathWithin(copy.root, realPathOf(resolve(copy.root, ...parts)));
  if (file === undefined) throw refuse("leads out of the root by a link");
  const why = whyUnfit(file, copy);
  if (why) throw refuse(why);
  return file;
}
