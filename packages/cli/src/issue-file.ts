import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { DtgError } from "@dtg/sdk";

/** As an editor or a Windows shell saved it. */
function decoded(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(encoding === "utf-8" ? "windows-1252" : encoding).decode(bytes);
  }
}

/** The text of `--issue FILE`, where `-` is standard input. */
export async function readIssue(file: string): Promise<string> {
  const name = file === "-" ? "on standard input" : file;
  const bytes = await (file === "-" ? buffer(process.stdin) : readFile(file)).catch((error: NodeJS.ErrnoException) => {
    const cause = { ENOENT: "there is no such file", EISDIR: "it is a folder" }[error.code ?? ""] ?? error.message;
    throw new DtgError("input", `cannot read the report ${name}: ${cause}`, { cause: error });
  });
  const text = decoded(bytes);
  if (text.includes("\0")) throw new DtgError("input", `the report ${name} is not text`);
  if (text.trim() === "") throw new DtgError("input", `the report ${name} is empty`);
  return text;
}
