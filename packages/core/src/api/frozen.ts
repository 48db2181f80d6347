/** A copy of plain data that can be given to every caller, since none can change it. */
export function frozenCopy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (_key, part) => Object.freeze(part));
}
