/** The names of unnamed states, and labels. Each is made once, since a string that is new must be hashed to be interned. */
import type { Key, Keys } from "../link/keys.ts";
import { shortName } from "../link/objects.ts";
import { memo } from "../support/groups.ts";

const bracketed = (text: string): string => `<${text.replace(/^<(\w+)>$/, "$1").replaceAll(".", " ")}>`;

export class Names {
  private readonly shortNames = new Map<string, string>();
  private readonly unnamedStates = new Map<string, string>();
  private readonly results = new Map<string, string>();
  private readonly positional = new Map<string, string[]>();
  private readonly keyLabels = new Map<Key, string>();

  short(name: string): string {
    return memo(this.shortNames, name, () => shortName(name));
  }

  unnamed(text: string): string {
    return memo(this.unnamedStates, text, () => bracketed(text));
  }

  ofResult(callee: string): string {
    return memo(this.results, callee, () => bracketed(`${shortName(callee)}()`));
  }

  ofArgument(callee: string, label: string, position: number): string {
    const own = this.short(callee) || "call";
    if (label !== "" && /^[\p{ID_Start}_]/u.test(label)) return `<${own}#${label}>`;
    const names = memo(this.positional, own, (): string[] => []);
    names[position] ??= `<${own}#${position}>`;
    return names[position];
  }

  ofKey(keys: Keys, key: Key): string {
    return memo(this.keyLabels, key, () => keys.text(key).replace(/^[.#]/, ""));
  }
}
