/** The numbers below some count, grouped by a dense key. Within a group they keep their order. */
export class Groups {
  /** Group g is `members` from `start[g]` up to `start[g + 1]`. */
  private constructor(
    readonly start: Int32Array,
    readonly members: Int32Array,
  ) {}

  /** Member m is in group `keys[m]`, or in none if that is negative. */
  static by(keys: Int32Array, groupCount: number): Groups {
    // Each group's count lies two places on, so that filling the groups leaves each one's start in its own place.
    const start = new Int32Array(groupCount + 2);
    countInto(start, keys);
    const members = new Int32Array(accumulate(start));
    fill(members, start, keys);
    return new Groups(start.subarray(0, groupCount + 1), members);
  }

  static from(count: number, groupCount: number, groupOf: (member: number) => number): Groups {
    const keys = new Int32Array(count);
    for (let member = 0; member < count; member++) keys[member] = groupOf(member);
    return Groups.by(keys, groupCount);
  }

  has(group: number): boolean {
    return this.start[group] < this.start[group + 1];
  }

  of(group: number): Int32Array {
    return this.members.subarray(this.start[group], this.start[group + 1]);
  }
}

// A function to a loop, since one that is compiled in the midst of its first loop is thrown away at the next.

function countInto(counts: Int32Array, keys: Int32Array): void {
  for (let member = 0; member < keys.length; member++) if (keys[member] >= 0) counts[keys[member] + 2]++;
}

function accumulate(counts: Int32Array): number {
  let total = 0;
  for (let at = 0; at < counts.length; at++) {
    total += counts[at];
    counts[at] = total;
  }
  return total;
}

function fill(members: Int32Array, next: Int32Array, keys: Int32Array): void {
  for (let member = 0; member < keys.length; member++)
    if (keys[member] >= 0) members[next[keys[member] + 1]++] = member;
}

/** Appends to the list that a map holds under a key. */
export function addTo<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** What a map holds under a key, made on first use. */
export function memo<K, V>(map: Pick<Map<K, V>, "get"> & { set(key: K, value: V): unknown }, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** A copy with one more item. A push or a spread would leave room for sixteen more, which adds up in millions of lists. */
export function appended<T>(list: readonly T[], item: T): T[] {
  const longer = new Array<T>(list.length + 1);
  for (let at = 0; at < list.length; at++) longer[at] = list[at];
  longer[list.length] = item;
  return longer;
}
