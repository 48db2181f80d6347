/** Finds the file that an `#include` names. */
import type { Environment } from "./environment.ts";
import { type Piece, spell } from "./piece.ts";
import { isStandardHeader } from "./system.ts";

export interface HeaderName {
  readonly name: string;
  readonly angled: boolean;
}

export function headerName(tokens: readonly Piece[]): HeaderName | undefined {
  const match = /^"([^"]+)"|^<([^>]+)>/.exec(spell(tokens));
  return match ? { name: (match[1] ?? match[2]).replaceAll("\\", "/"), angled: match[1] === undefined } : undefined;
}

const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const baseOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

function join(folder: string, name: string): string {
  const whole = name.startsWith("/") || folder === "" ? name : `${folder}/${name}`;
  const parts: string[] = [];
  for (const part of whole.split("/")) {
    if (part === ".." && parts.length > 0 && parts[parts.length - 1] !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (whole.startsWith("/") ? "/" : "") + parts.join("/");
}

function sharedFolders(a: string, b: string): number {
  let count = 0;
  for (let i = 0; i < a.length && a[i] === b[i]; i++) if (a[i] === "/") count++;
  return count;
}

export class HeaderSearch {
  private readonly folders: readonly string[];
  private readonly byBase = new Map<string, string[]>();

  constructor(environment: Environment) {
    this.folders = environment.includeFolders;
    for (const path of environment.paths) {
      const known = this.byBase.get(baseOf(path));
      if (known) known.push(path);
      else this.byBase.set(baseOf(path), [path]);
    }
  }

  /** The paths to try, in order. `next` is for `#include_next`. */
  *candidates({ name, angled }: HeaderName, includer: string, next: boolean): Generator<string> {
    if (!angled && !next && !includer.startsWith("<")) yield join(folderOf(includer), name);
    const named = this.folders.map((folder) => join(folder, name));
    const passed = next ? named.indexOf(includer) + 1 : 0;
    yield* named.slice(passed);
    // A project's own `stdint.h` is there for some other platform.
    if ((angled && isStandardHeader(name)) || name.startsWith("/")) return;
    const tail = join("", name).replace(/^(\.\.\/)+/, "");
    const depth = (path: string) => path.split("/").length;
    // A wrapper that includes its namesake means another file.
    yield* (this.byBase.get(baseOf(tail)) ?? [])
      .filter((path) => (path === tail || path.endsWith(`/${tail}`)) && path !== includer && !named.includes(path))
      .sort((a, b) => sharedFolders(b, includer) - sharedFolders(a, includer) || depth(a) - depth(b));
  }
}
