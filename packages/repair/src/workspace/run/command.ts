/** The user's own command lines. Nothing is put into them but the place of the copy. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { DtgError } from "@dtg/sdk";
import type { Relocation } from "../copy/relocation.ts";
import { pathWithin } from "../paths.ts";
import type { Command } from "../types.ts";
import { splitBuild } from "./chain.ts";

/** Text that means the same within any quotes, and outside them. */
const PLAIN = /^[\p{L}\p{N}_@%+=:,./ -]*$/u;
const NEEDS_SHELL = /^(?:\w+=|(?:cd|exit|exec|source|\.|:|time|command)(?: |$))/;
const JSON_LIST = /^\[\s*(?:["']|\]$)/;
const OUTSIDE_PATH = /(?<=^|[\s"'=:])\.\.\/[^\s"';&|:]+/g;
/** It would drop the tracer, and what makes Python import the copy. */
const PYTHONPATH_SET = /(?<=^|[\s;&(])PYTHONPATH=(?!\S*\$\{?PYTHONPATH)/g;
const COMMAND_START = String.raw`(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*`;
const LAUNCHER = String.raw`\b(?:(?:python|pypy)[\d.]*|run|timeout\s+\S+|env|exec)["']?\s+(?:-[WX]\s+\S+\s+|-\S+\s+)*`;
/** A word that starts a command, or that follows a Python or another launcher and its options. */
const PROGRAM = new RegExp(String.raw`(?<=${COMMAND_START}|${LAUNCHER})(?:-m\s+\S+|"[^"]*"|'[^']*'|[^\s;&|)]+)`, "g");

export interface CommandLine {
  /** As the user wrote it. */
  readonly text: string;
  /** What runs in the copy. */
  readonly words: readonly string[];
  /** The paths from the root that its words may stand for. */
  readonly named: ReadonlySet<string>;
  /** Those of them that it may run as programs. */
  readonly started: ReadonlySet<string>;
  /** Its two halves, if it starts with a build. */
  readonly halves?: { readonly build: CommandLine; readonly test: CommandLine };
}

function listIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The shell's `[ "$X" ]` starts in the same way.
    return /^\[\s[^,]*\s\]/.test(text) ? text : undefined;
  }
}

function checked(command: Command, what: string): Command {
  const text = typeof command === "string" ? command.trim() : undefined;
  const given: unknown = text !== undefined && JSON_LIST.test(text) ? listIn(text) : (text ?? command);
  const words: unknown[] = Array.isArray(given) ? given : [given];
  if (!words[0] || !words.every((word): word is string => typeof word === "string" && !word.includes("\0")))
    throw new DtgError(
      "usage",
      `the ${what} command must be a line for the shell, or a JSON list such as ["make", "${what}"]`,
    );
  return typeof given === "string" ? given : words;
}

function shellWords(line: string): string[] {
  if (PLAIN.test(line) && !NEEDS_SHELL.test(line)) return line.split(/ +/);
  if (process.platform === "win32") return [process.env.ComSpec ?? "cmd.exe", "/d", "/s", "/c", line];
  // People write `source` and the like, which only bash knows.
  const shell = existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh";
  return [shell, "-c", line.replace(PYTHONPATH_SET, () => 'PYTHONPATH="$PYTHONPATH":')];
}

function tokensOf(words: readonly string[]): string[] {
  return words.flatMap((word) => [
    word,
    ...(word.match(/(?<=")[^"]+(?=")|(?<=')[^']+(?=')/g) ?? []),
    ...word.split(/[\s;&|<>()"'=]+/),
  ]);
}

/** `all` are the command's tokens, which may change the folder. */
function pathsOf(tokens: readonly string[], all: readonly string[], copy: string): Set<string> {
  const folders = ["", ...all.filter((_, index) => ["cd", "-C"].includes(all[index - 1]))];
  const paths = tokens.flatMap((token, index) => {
    const module = token.replaceAll(".", "/");
    return tokens[index - 1] === "-m" ? [`${module}.py`, `${module}/__main__.py`] : [token.replace(/::.*/s, "")];
  });
  return new Set(
    folders.flatMap((folder) => paths.flatMap((path) => pathWithin(copy, resolve(copy, folder, path)) || [])),
  );
}

export function commandLine(command: Command, what: "test" | "build", relocation: Relocation): CommandLine {
  const given = checked(command, what);
  const isLine = typeof given === "string";
  const text = isLine ? given : given.join(" ");
  const moved = (word: string) => {
    // Such as `../venv/bin/pytest`, which the copy has no neighbour for.
    const anchored = /\bcd\s/.test(text)
      ? word
      : word.replace(OUTSIDE_PATH, (path) => {
          const full = join(relocation.root, path);
          return existsSync(full) && (!isLine || (PLAIN.test(full) && !full.includes(" "))) ? full : path;
        });
    const result = relocation.toCopy(anchored);
    if (isLine && result !== anchored && !/^[\w:./\\-]+$/.test(relocation.copy))
      throw new DtgError("usage", `the ${what} command names the project by its full path; give paths from its root`);
    return result;
  };
  const words = isLine ? shellWords(moved(given)) : given.map(moved);
  const tokens = tokensOf(words);
  const programs = (isLine ? moved(given) : words.join(" ")).match(PROGRAM) ?? [];
  const [named, started] = [tokens, tokensOf(programs)].map((some) => pathsOf(some, tokens, relocation.copy));
  const split = isLine && what === "test" ? splitBuild(given) : undefined;
  const half = (line: string) => ({ text, words: shellWords(moved(line)), named, started });
  return { text, words, named, started, halves: split && { build: half(split.build), test: half(split.test) } };
}
