/**
 * The sites of a program in which plug-ins have a hand. Their code may be untyped, and the tables would take a wrong
 * argument for the number 0, and so record a step that nobody meant.
 */
import { type Arguments, argumentValues } from "./arguments.ts";
import { type Ref, Site } from "./site.ts";

type Kind = readonly [name: string, test: (value: unknown) => boolean];

const hasNumber = (value: unknown, field: string): boolean => Number.isInteger(Reflect.get(Object(value), field));

const REF: Kind = ["a Ref", (value) => hasNumber(value, "slot") && hasNumber(value, "cell")];
const OBJECT: Kind = ["an object of the heap", (value) => hasNumber(value, "id")];
const KEY: Kind = ["a key from linker.keys", Number.isInteger];
const CELL: Kind = ["a cell", Number.isInteger];
const WATCHER: Kind = ["a function", (value) => typeof value === "function"];

/** The leading parameters of each method that takes values. */
const PARAMETERS = {
  absorb: [REF, REF, KEY],
  add: [REF, OBJECT],
  allocate: [REF, OBJECT],
  constrain: [REF],
  copy: [REF, REF],
  derive: [REF, REF],
  deriveFromScalar: [REF, REF],
  erase: [REF, KEY],
  isLiteral: [REF],
  load: [REF, KEY, REF],
  lookup: [REF, REF],
  make: [REF, OBJECT],
  move: [REF, REF],
  moveObjects: [REF, REF],
  narrow: [REF, OBJECT],
  raise: [REF],
  readShared: [OBJECT, KEY, REF],
  recordMove: [REF, REF],
  replace: [REF, KEY, REF],
  store: [REF, KEY, REF],
  watch: [REF, WATCHER],
  watchCell: [CELL, WATCHER],
  writeShared: [OBJECT, KEY, REF],
} satisfies Partial<Record<keyof Site, readonly Kind[]>>;

function check(method: string, value: unknown, [name, test]: Kind): void {
  if (test(value)) return;
  const given = value === undefined || value === null ? value : `a value of type ${typeof value}`;
  throw new TypeError(`site.${method} was given ${given} in place of ${name}`);
}

export class CheckedSite extends Site {
  override enterGap(diagnostic: number, lost: readonly Ref[] | Arguments, receiver?: Ref): void {
    for (const value of "positional" in lost ? argumentValues(lost) : lost) check("gap", value, REF);
    super.enterGap(diagnostic, lost, receiver);
  }

  override comesOutOf(diagnostic: number, value: Ref): void {
    check("comesOutOf", value, REF);
    super.comesOutOf(diagnostic, value);
  }
}

for (const [method, kinds] of Object.entries(PARAMETERS)) {
  const unchecked = Reflect.get(Site.prototype, method);
  Reflect.set(CheckedSite.prototype, method, function (this: Site, ...args: unknown[]): unknown {
    for (let at = 0; at < kinds.length; at++) check(method, args[at], kinds[at]);
    return Reflect.apply(unchecked, this, args);
  });
}
