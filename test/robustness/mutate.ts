/** Seeded damage to source text, as from a half-finished edit or a bad merge. */

export type Below = (bound: number) => number;

export function seeded(seed: number): Below {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const STRAYS = [
  ..."()[]{}\"'\\#*&,:;=.@\t\r\n\f\uFEFF\u2028é😀",
  '"""',
  "/*",
  "f'{",
  "\n#if A\n",
  "\n#else\n",
  "\n#endif\n",
  "\n<<<<<<< HEAD\n",
];
const NUMBERS = ["0", "-1", "1e999", "0x7fffffff", "4294967296", "99999999999999999999"];

type Edit = (text: string, below: Below) => string;

const pick = <Item>(items: readonly Item[], below: Below): Item => items[below(items.length)];

/** Replaces one match, given all of them. */
const replacing =
  (pattern: RegExp, replacement: (old: string, other: string, below: Below) => string): Edit =>
  (text, below) => {
    const matches = [...text.matchAll(pattern)];
    if (matches.length === 0) return text;
    const { 0: old, index } = pick(matches, below);
    return text.slice(0, index) + replacement(old, pick(matches, below)[0], below) + text.slice(index + old.length);
  };

const TOKEN = /\w+|[^\w\s]/g;
const LINE = /^.*\S.*\n/gm;

/** Most keep the syntax whole, since only then does the damage get to the linker. */
const EDITS: readonly Edit[] = [
  replacing(/\b[A-Za-z_]\w*/g, (_, other) => other),
  replacing(/(?<=[(,=&*.>] ?)[A-Za-z_]\w*/g, (_, other) => other),
  replacing(/\b\w+(?=\()/g, (_, other) => other),
  replacing(/\([^()\n]*\)/g, (_, other) => other),
  replacing(/\([^()\n]*\)/g, () => "()"),
  replacing(/"[^"\n]*"/g, (_, other) => other),
  replacing(/(?<=")[^"\n]+(?=")/g, (old, _, below) => old.slice(0, below(old.length)) + pick([..."%{(|$#[."], below)),
  replacing(/\b\d+\b/g, (_, __, below) => pick(NUMBERS, below)),
  replacing(LINE, () => ""),
  replacing(LINE, (old, other) => old.slice(0, old.search(/\S/)) + other.trimStart() + old),
  // Whatever doubles the work each time shows as a hang.
  replacing(/(?:\S+\s+){1,5}/g, (old) => old.repeat(40)),
  replacing(TOKEN, () => ""),
  replacing(TOKEN, (_, other) => other),
  replacing(TOKEN, (old, _, below) => pick(STRAYS, below) + old),
];

export function mutate(text: string, below: Below): string {
  let result = text;
  for (let edits = 1 + below(8); edits > 0; edits--) result = pick(EDITS, below)(result, below);
  return below(16) === 0 ? result.slice(0, below(result.length)) : result;
}
