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
  readonly marks: readonly Mark[];
  /** A package outside the standard library without which it cannot be run. */
  readonly needs?: string;
}

const CASES = fileURLToPath(new URL("../cases/python", import.meta.url));
const MARK = /# \$ (flow|clean)(, known miss)?\s*$/;
const NEEDS = /^# needs: (\w+)$/m;

function marksIn(root: string, file: string): Mark[] {
  return readFileSync(join(root, file), "utf8")
    .split("\n")
    .flatMap((line, index) => {
      const found = MARK.exec(line);
      if (!found) return [];
      const place = `${file.replaceAll(sep, "/")}:${index + 1}`;
      const code = line.slice(0, found.index).trim();
      return [{ place, code, flows: found[1] === "flow", knownMiss: found[2] !== undefined }];
    });
}

export function pythonCases(): Case[] {
  return readdirSync(CASES)
    .sort()
    .map((name) => {
      const root = join(CASES, name);
      const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".py"));
      const needs = NEEDS.exec(readFileSync(join(root, "main.py"), "utf8"))?.[1];
      return { name, root, needs, marks: files.sort().flatMap((file) => marksIn(root, file)) };
    });
}
