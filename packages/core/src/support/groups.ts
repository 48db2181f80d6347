/** The numbers below some count, grouped by a dense key. Within a group they keep their order. */
export class Groups {
  /** Group g is `members` from `start[g]` up to `start[g + 1]`. */
  readonly start: Int32Array;
  readonly members: Int32Array;

  constructor(count: number, groupCount: number, groupOf: (member: number) => number) {
    this.start = new Int32Array(groupCount + 1);
    this.members = new Int32Array(count);
    for (let member = 0; member < count; member++) this.start[groupOf(member) + 1]++;
    for (let group = 0; group < groupCount; group++) this.start[group + 1] += this.start[group];
    const next = this.start.slice(0, groupCount);
    for (let member = 0; member < count; member++) this.members[next[groupOf(member)]++] = member;
  }

  of(group: number): Int32Array {
    return this.members.subarray(this.start[group], this.start[group + 1]);
  }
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
