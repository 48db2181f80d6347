/** The columns of the keys that access paths are made of. */
import { type GraphTables, type KeyInfo, Keys, type StoredKeys } from "@dtg/core";
import { booleans, type Codec, listsOf, mapped, numbers, oneOf, optional, rowsOf, strings } from "./codecs.ts";
import { damaged } from "./flaw.ts";

/** Runs are left out, since only a search makes them. */
const FAMILIES = ["member", "element", "position", "internal", "thrown", "view"] as const;

/** The fields of all families together. */
interface KeyRow {
  readonly family: (typeof FAMILIES)[number];
  readonly name?: string;
  readonly among?: readonly string[];
  readonly start?: number;
  readonly end?: number;
  readonly lineage?: readonly string[];
  readonly member?: string;
  readonly offset?: number;
  readonly inverse?: boolean;
  readonly loose?: boolean;
  readonly punned?: boolean;
  /** The key that a loose or punned one was made from. */
  readonly strict?: number;
}

const REQUIRED: Partial<Record<KeyRow["family"], readonly (keyof KeyRow)[]>> = {
  position: ["start", "end"],
  internal: ["name"],
  thrown: ["lineage"],
};

export const keys: Codec<StoredKeys> = mapped(
  rowsOf<KeyRow>({
    family: oneOf(FAMILIES),
    name: optional(strings),
    among: optional(listsOf(strings)),
    start: optional(numbers),
    end: optional(numbers),
    lineage: optional(listsOf(strings)),
    member: optional(strings),
    offset: optional(numbers),
    inverse: optional(booleans),
    loose: optional(booleans),
    punned: optional(booleans),
    strict: optional(numbers),
  }),
  ({ all, strict }) => all.map((info, key) => ({ ...info, strict: strict.get(key) }) as KeyRow),
  (rows) => ({
    all: rows.map(({ strict: _, ...info }, key) => {
      const missing = REQUIRED[info.family]?.find((field) => !(field in info));
      if (missing) throw damaged(`key ${key} has no ${missing}`);
      return info as KeyInfo;
    }),
    strict: new Map(rows.flatMap(({ strict }, key) => (strict === undefined ? [] : [[key, strict] as const]))),
  }),
);

/** Queries add keys of their own, which must not show in an export. So it stops at the last that the graph uses. */
export function keysInUse({ keys, transfers, heap }: GraphTables): StoredKeys {
  let last = new Keys().all.length - 1;
  for (const { pop = [], push = [], window = 0, except = [] } of transfers)
    for (const key of [...pop, ...push, window, ...except.flat()]) last = Math.max(last, key);
  for (let at = 1; at < heap.length; at += 3) last = Math.max(last, heap[at]);
  for (let key = 0; key <= last; key++) last = Math.max(last, keys.strict(key));
  const { all, strict } = keys.stored();
  return { all: all.slice(0, last + 1), strict };
}

export function restoredKeys(stored: StoredKeys): Keys {
  const restored = Keys.restore(stored);
  const isInPlace = restored.all.length === stored.all.length;
  if (!isInPlace) throw damaged("its keys are not distinct, or lack those that every graph has");
  return restored;
}
