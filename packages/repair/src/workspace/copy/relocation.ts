/** Turns paths of the user's tree into those of the copy, and back. */
import { homedir } from "node:os";
import { resolve } from "node:path";
import { pathWithin, realPathOf } from "../paths.ts";

const NAME = String.raw`[\p{L}\p{N}_.+@~-]`;
/** The start of a path: after a flag such as `-I`, after `file://`, or after anything that is no part of a path. */
const START = String.raw`(?:(?<=(?:^|[\s"'=,])-[A-Za-z]|file://)|(?<!${NAME}|[/}]))`;

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

export class Relocation {
  /** With links resolved. */
  readonly root: string;
  readonly #pattern: RegExp;

  constructor(
    rootAsGiven: string,
    readonly copy: string,
  ) {
    this.root = realPathOf(resolve(rootAsGiven));
    const { PWD } = process.env;
    const paths = [this.root, resolve(rootAsGiven), ...(PWD ? [resolve(PWD, rootAsGiven), PWD] : [])];
    const spellings = paths
      .filter((path) => realPathOf(path) === this.root)
      .flatMap((path) => {
        const fromHome = pathWithin(homedir(), path);
        return fromHome ? [path, `~/${fromHome}`, `$HOME/${fromHome}`, `\${HOME}/${fromHome}`] : [path];
      })
      .flatMap((path) => [path, path.replace(/[ &'()]/g, "\\$&")]);
    this.#pattern = new RegExp(`${START}(?:${spellings.map(escaped).join("|")})(?!${NAME})`, "gu");
  }

  /** Any text: a command, a variable or a script. */
  toCopy(text: string): string {
    return text.replace(this.#pattern, () => this.copy);
  }

  /** For output, so that it names files as the user and the model know them. */
  toRelative(text: string): string {
    return text.replaceAll(`${this.copy}/`, "").replaceAll(this.copy, ".");
  }
}
