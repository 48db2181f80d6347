/** From a candidate's edits to the new bytes of its files. */
import { Rejection } from "../rejection.ts";
import type { Edit } from "../types.ts";
import { encodingOf } from "./encoding.ts";
import { type NumberedEdit, replaceAll } from "./replace.ts";

export interface Change {
  /** From the root, with links resolved. */
  readonly file: string;
  /** Undefined if the file is new. */
  readonly before: Buffer | undefined;
  readonly after: Buffer;
}

export interface Files {
  /** The file's one true name. Throws a `Rejection` if it may not be edited. */
  admit(file: string): string;
  read(file: string): Buffer | undefined;
}

function bytesAfter(before: Buffer | undefined, edits: readonly NumberedEdit[]): Buffer {
  const fail = ({ number, file }: NumberedEdit, why: string) => new Rejection("edit", `Edit ${number}: ${file} ${why}`);
  const [first, second] = edits;
  const creation = edits.find(({ search }) => search === "");
  if (!before && !creation)
    throw fail(first, "does not exist.\nGive its path from the root, or an empty search to create it.");
  if (before?.length && creation) throw fail(creation, "exists already.\nAn empty search is only for a new file.");
  if (creation && second) throw fail(second, "is new, and so takes one edit with all its text.");
  if (before?.includes(0)) throw fail(first, "is not a text file.");
  const encoding = encodingOf(before?.length ? before : Buffer.from(first.replace));
  for (const edit of edits) {
    const unfit = [...new Set(edit.replace)].find(
      (one) => one === "\0" || encoding.decode(encoding.encode(one)) !== one,
    );
    if (unfit)
      throw fail(edit, `is text in ${encoding.name}, which cannot hold ${JSON.stringify(unfit)}.\nWrite an escape.`);
  }
  // A plain unified diff cannot create a file with no lines.
  if (!before || creation) return encoding.encode(first.replace || "\n");
  return encoding.encode(replaceAll(encoding.decode(before), edits));
}

export function changesOf(edits: readonly Edit[], files: Files): Change[] {
  const byFile = new Map<string, NumberedEdit[]>();
  for (const [index, edit] of edits.entries()) {
    const file = files.admit(edit.file);
    byFile.set(file, [...(byFile.get(file) ?? []), { ...edit, file, number: index + 1 }]);
  }
  const names = [...byFile.keys()].map((file) => file.toLowerCase());
  const clash = [...byFile.keys()].find((_, at) => names.some((other) => other.startsWith(`${names[at]}/`)));
  if (clash) throw new Rejection("edit", `${clash} cannot be both a file and a folder.`);
  const changes = [...byFile]
    .map(([file, own]) => {
      const before = files.read(file);
      return { file, before, after: bytesAfter(before, own) };
    })
    .filter(({ before, after }) => !before?.equals(after));
  if (changes.length === 0) throw new Rejection("edit", "The edits change nothing.");
  return changes.sort((a, b) => (a.file < b.file ? -1 : 1));
}
