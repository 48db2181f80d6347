/**
 * A pointer into an object is a *view* of it: the same data under other keys. After `p = &s.x`, `p[0]` is `s.x`; after
 * `p = a + 2`, `p[1]` is `a[3]`. Steps load a view like any part, so aliases and summaries need nothing more. Only an
 * access path never holds a view's key, and is rewritten instead.
 */
import { FAR, FURTHEST_SHIFT, type Key, type Keys, type ViewInfo } from "./keys.ts";

type KeyPath = readonly Key[];

/** A path within a view, as a path within the object. */
export function outOfView(keys: Keys, view: ViewInfo, path: KeyPath): KeyPath | undefined {
  return view.inverse ? inward(keys, view, path) : outward(keys, view, path);
}

/** A path within an object, as a path within the view, if it shows there. */
export function intoView(keys: Keys, view: ViewInfo, path: KeyPath): KeyPath | undefined {
  return view.inverse ? outward(keys, view, path) : inward(keys, view, path);
}

/** Puts keys in front of a path, and resolves the views among them. */
export function prefixed(keys: Keys, prefix: KeyPath, path: KeyPath): KeyPath | undefined {
  let whole: KeyPath | undefined = path;
  for (let at = prefix.length - 1; at >= 0 && whole; at--) {
    const view = keys.viewInfo(prefix[at]);
    whole = view ? outOfView(keys, view, whole) : [prefix[at], ...whole];
  }
  return whole;
}

/** Whether a view of a view is one view. A member of a member is not. */
export const combines = (outer: ViewInfo, inner: ViewInfo): boolean =>
  outer.member === undefined || inner.member === undefined;

/** That one view, unless it is the object itself. */
export function combined(keys: Keys, outer: ViewInfo, inner: ViewInfo): Key | undefined {
  if (outer.member !== undefined) return keys.view(outer);
  if (inner.member !== undefined) return keys.view(inner);
  if (outer.offset === undefined || inner.offset === undefined) return keys.view({});
  return outer.offset + inner.offset === 0 ? undefined : keys.view({ offset: outer.offset + inner.offset });
}

function outward(keys: Keys, { member, offset }: ViewInfo, path: KeyPath): KeyPath {
  const isElement = path.length > 0 && keys.covers(keys.anyElement, path[0]);
  if (member !== undefined) return [keys.member(member), ...path.slice(isElement ? 1 : 0)];
  return isElement ? [shifted(keys, path[0], offset), ...path.slice(1)] : path;
}

function inward(keys: Keys, { member, offset }: ViewInfo, path: KeyPath): KeyPath | undefined {
  if (path.length === 0) return path;
  if (member === undefined) return outward(keys, { family: "view", offset: offset && -offset }, path);
  return keys.overlap(path[0], keys.member(member)) ? [keys.position(0), ...path.slice(1)] : undefined;
}

function shifted(keys: Keys, key: Key, offset: number | undefined): Key {
  const info = keys.info(key);
  if (info.family !== "position" || offset === undefined) return keys.anyElement;
  const start = info.start + offset;
  // Recursion can shift positions without end.
  if (Math.abs(start) > FURTHEST_SHIFT * 2) return keys.anyElement;
  return keys.range(start, info.end === FAR ? FAR : info.end + offset);
}
