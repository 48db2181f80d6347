import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export interface Mark {
  /** As `file:line`. */
  readonly place: string;
  readonly code: string;
  /** Whether the source reaches this sink. */
  readonly flows: boolean;
  /** The analysis is known to answer otherwise. */
  readonly knownMiss: boolean;
}

export interface Case {
  readonly name: string;
  readonly root: string;
  /** The text of each source file, by its path from the root. */
  readonly files: Readonly<Record<string, string>>;
  readonly marks: readonly Mark[];
  /** A package outside the standard library without which it cannot be run. */
  readonly needs?: string;
}

const CASES = fileURLToPath(new URL("../cases", import.meta.url));
const MARK = /(?:#|\/\/) \$ (flow|clean)(, known miss)?\s*$/;
const NEEDS = /^# needs: (\w+)$/m;

function marksIn(file: string, text: string): Mark[] {
  return text.split("\n").flatMap((line, index) => {
    const found = MARK.exec(line);
    if (!found) return [];
    const code = line.slice(0, found.index).trim();
    return [{ place: `${file}:${index + 1}`, code, flows: found[1] === "flow", knownMiss: found[2] !== undefined }];
  });
}

function casesIn(language: string, isSource: RegExp): Case[] {
  return readdirSync(join(CASES, language))
    .sort()
    .map((name) => {
      const root = join(CASES, language, name);
      const sources = readdirSync(root, { recursive: true, encoding: "utf8" })
        .filter((file) => isSource.test(file))
        .sort()
        .map((file) => [file.replaceAll(sep, "/"), readFileSync(join(root, file), "utf8")] as const);
      const files = Object.fromEntries(sources);
      const marks = sources.flatMap(([file, text]) => marksIn(file, text));
      return { name: `${language}/${name}`, root, files, marks, needs: NEEDS.exec(files["main.py"] ?? "")?.[1] };
    });
}

export const pythonCases = (): Case[] => casesIn("python", /\.py$/);
export const cCases = (): Case[] => casesIn("c", /\.[ch]$/);

export const ffiCases = (): Case[] => casesIn("ffi", /\.(?:py|[ch])$/);
