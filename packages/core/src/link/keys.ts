/**
 * Keys name the parts of an object. A key is exact (`.name`, `["k"]`, `[2]`) or stands for many (`[*]`, `[2+]`), so
 * the question asked of two keys is whether they overlap, or whether one covers the other.
 */
import { memo } from "../support/groups.ts";
import { Interner } from "../support/interner.ts";

export type Key = number;

export type KeyInfo = { readonly punned?: boolean } & (
  | MemberInfo
  /** Without a name, any element, by key or by position. */
  | { readonly family: "element"; readonly name?: string; readonly loose?: boolean }
  /** The positions from `start` up to but not including `end`. */
  | { readonly family: "position"; readonly start: number; readonly end: number; readonly loose?: boolean }
  | { readonly family: "internal"; readonly name: string; readonly loose?: boolean }
  /** What is thrown, by its class. `lineage` is that class and then its bases; an empty one stands for any class. */
  | { readonly family: "thrown"; readonly lineage: readonly string[]; readonly loose?: boolean }
  /** Only in access paths: any number of these keys, in any order. It stands for the middle of a path that is too long. */
  | { readonly family: "run"; readonly keys: readonly Key[]; readonly loose?: boolean }
  | ViewInfo
);

/** Without a name, any member, or any of those `among` some. */
interface MemberInfo {
  readonly family: "member";
  readonly name?: string;
  readonly among?: readonly string[];
  readonly loose?: boolean;
}

/**
 * Not a part, but the same object seen from inside: a pointer whose position 0 is the `member`, or is the position
 * `offset`, or with neither some position. An `inverse` leads from the object back out to such a view.
 */
export interface ViewInfo {
  readonly family: "view";
  readonly member?: string;
  readonly offset?: number;
  readonly inverse?: boolean;
  readonly loose?: boolean;
}

/** Beyond every real position. */
export const FAR = 1 << 29;

export interface StoredKeys {
  readonly all: readonly KeyInfo[];
  readonly strict: ReadonlyMap<Key, Key>;
}

export class Keys {
  private readonly table = new Interner<KeyInfo>(
    (info) => describe(info) + (info.loose ? "?" : "") + (info.punned ? "!" : ""),
  );
  private readonly members = new Map<string, Key>();
  private readonly positions = new Map<number, Key>();
  private readonly looseKeys = new Map<Key, Key>();
  private readonly punnedKeys = new Map<Key, Key>();
  private readonly strictKeys = new Map<Key, Key>();
  readonly anyMember = this.table.id({ family: "member" });
  readonly anyElement = this.table.id({ family: "element" });
  readonly anyThrown = this.thrown([]);
  /** Where outside code keeps what it was given. Loose keys overlap it. */
  readonly opaque = this.internal("opaque");
  /** An object apart from what it holds. Nothing is stored here, so only a value that flows as a whole passes a load. */
  readonly itself = this.internal("itself");
  /** The keys of a mapping. */
  readonly mappingKey = this.internal("key");

  static restore({ all, strict }: StoredKeys): Keys {
    const keys = new Keys();
    for (const info of all) keys.table.id(info);
    for (const [key, original] of strict) keys.strictKeys.set(key, original);
    return keys;
  }

  stored(): StoredKeys {
    return { all: this.all, strict: this.strictKeys };
  }

  /** The key here that is one of another table. */
  adopt(other: Keys, key: Key): Key {
    const own = this.table.id(other.info(key));
    if (other.strict(key) !== key) this.strictKeys.set(own, this.adopt(other, other.strict(key)));
    return own;
  }

  get all(): readonly KeyInfo[] {
    return this.table.items;
  }

  info(key: Key): KeyInfo {
    return this.table.items[key];
  }

  member(name: string): Key {
    let key = this.members.get(name);
    if (key === undefined) {
      key = this.table.id({ family: "member", name });
      this.members.set(name, key);
    }
    return key;
  }

  among(names: readonly string[]): Key {
    return this.table.id({ family: "member", among: names });
  }

  /** The element under a string. */
  element(name: string): Key {
    return this.table.id({ family: "element", name });
  }

  position(index: number): Key {
    let key = this.positions.get(index);
    if (key === undefined) {
      key = this.range(index, index + 1);
      this.positions.set(index, key);
    }
    return key;
  }

  range(start: number, end = FAR): Key {
    return this.table.id({ family: "position", start, end });
  }

  internal(name: string): Key {
    return this.table.id({ family: "internal", name });
  }

  thrown(lineage: readonly string[]): Key {
    return this.table.id({ family: "thrown", lineage });
  }

  view({ member, offset, inverse }: Omit<ViewInfo, "family">): Key {
    const near = offset !== undefined && Math.abs(offset) <= FURTHEST_SHIFT;
    return this.table.id({ family: "view", member, offset: near ? offset : undefined, inverse });
  }

  run(keys: Iterable<Key>): Key {
    return this.table.id({ family: "run", keys: [...new Set(keys)].sort((a, b) => a - b) });
  }

  viewInfo(key: Key): ViewInfo | undefined {
    const info = key >= 0 ? this.table.items[key] : undefined;
    return info?.family === "view" ? info : undefined;
  }

  /** The same key on an object of outside code, where it may also find anything that the object was given. */
  loose(key: Key): Key {
    let loose = this.looseKeys.get(key);
    if (loose === undefined) {
      loose = this.table.id({ ...this.info(key), loose: true });
      this.looseKeys.set(key, loose);
      if (loose !== key) this.strictKeys.set(loose, key);
    }
    return loose;
  }

  /** The same key on memory that may have been filled as another type: a member also finds elements, and the reverse. */
  punned(key: Key): Key {
    return memo(this.punnedKeys, key, () => {
      const info = this.info(key);
      const punned = this.table.id({ ...info, punned: true });
      this.strictKeys.set(punned, key);
      return punned;
    });
  }

  /** The key that a loose or punned one was made from. */
  strict(key: Key): Key {
    return this.strictKeys.get(key) ?? key;
  }

  /** Whether it names one part and no other. */
  isExact(key: Key): boolean {
    const info = this.info(key);
    switch (info.family) {
      case "member":
      case "element":
        return info.name !== undefined;
      case "position":
        return info.end === info.start + 1;
      case "internal":
        return key !== this.opaque;
      case "thrown":
      case "run":
        return false;
      case "view":
        return info.member !== undefined || info.offset !== undefined;
    }
  }

  /** Whether some part answers to both. */
  overlap(a: Key, b: Key): boolean {
    if (a === b) return true;
    const first = this.info(a);
    const second = this.info(b);
    if (first.family === "position" && second.family === "position") {
      return first.start < second.end && second.start < first.end;
    }
    if (first.family === "member" && second.family === "member" && first.among && second.among) return true;
    if (a === this.opaque) return second.loose === true;
    if (b === this.opaque) return first.loose === true;
    if (isPunned(first, second) || isPunned(second, first)) return true;
    return covers(first, second) || covers(second, first);
  }

  /** Whether every part that answers to `inner` answers to `outer`. */
  covers(outer: Key, inner: Key): boolean {
    return outer === inner || covers(this.info(outer), this.info(inner));
  }

  /** The part of `key` that lies in `window`, with positions moved by `offset`. The two must overlap. */
  moved(key: Key, window: Key, offset: number): Key {
    const inner = this.info(key);
    const outer = this.info(window);
    if (outer.family !== "position") return this.covers(key, window) ? window : key;
    const start = inner.family === "position" ? Math.max(inner.start, outer.start) : outer.start;
    const end = inner.family === "position" ? Math.min(inner.end, outer.end) : outer.end;
    const movedStart = start + offset;
    // Recursion can shift positions without end, so distant ones are merged.
    if (offset > 0 && movedStart > FURTHEST_SHIFT) return this.range(FURTHEST_SHIFT);
    return this.range(movedStart, end === FAR ? FAR : end + offset);
  }

  /** As a program or a model would write it: `.name`, `["k"]`, `[2]`, `[*]`. */
  text(key: Key): string {
    return describe(this.info(key));
  }
}

export const FURTHEST_SHIFT = 32;

function isPunned(key: KeyInfo, other: KeyInfo): boolean {
  if (!key.punned) return false;
  return key.family === "member"
    ? other.family === "position" || other.family === "element"
    : other.family === "member";
}

function covers(outer: KeyInfo, inner: KeyInfo): boolean {
  switch (outer.family) {
    case "member":
      if (outer.among) return inner.family === "member" && outer.among.includes(inner.name ?? "");
      return inner.family === "member" && (outer.name === undefined || outer.name === inner.name);
    case "element":
      if (outer.name === undefined) return inner.family === "element" || inner.family === "position";
      return inner.family === "element" && outer.name === inner.name;
    case "position":
      return inner.family === "position" && outer.start <= inner.start && inner.end <= outer.end;
    case "internal":
      return inner.family === "internal" && outer.name === inner.name;
    case "thrown":
      return inner.family === "thrown" && (outer.lineage.length === 0 || inner.lineage.includes(outer.lineage[0]));
    case "view":
    case "run":
      return false;
  }
}

function describe(info: KeyInfo): string {
  switch (info.family) {
    case "member":
      return info.among ? `.{${info.among}}` : `.${info.name ?? "*"}`;
    case "element":
      return `[${info.name === undefined ? "*" : JSON.stringify(info.name)}]`;
    case "position":
      if (info.end === info.start + 1) return `[${info.start}]`;
      return info.end === FAR ? `[${info.start}+]` : `[${info.start}:${info.end}]`;
    case "internal":
      return `#${info.name}`;
    case "thrown":
      return `!${info.lineage[0] ?? "*"}`;
    case "run":
      return `{${info.keys}}`;
    case "view":
      return `${info.inverse ? "~" : ""}(${info.member === undefined ? `+${info.offset ?? "*"}` : `&${info.member}`})`;
  }
}
