import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

/** Whether `inner` is `outer` or lies below it. Both are absolute. */
export function holds(outer: string, inner: string): boolean {
  return (inner + sep).startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

/** Whether links take `location` out of `root`. A broken link leads nowhere. */
export function leadsOutOf(root: string, location: string): boolean {
  try {
    return !holds(root, realpathSync(location));
  } catch {
    return false;
  }
}

/** With forward slashes, and `.` for the root itself. Nothing leads from the root to another drive. */
export function pathFrom(root: string, location: string): string | undefined {
  const path = relative(root, location);
  return isAbsolute(path) ? undefined : path.replaceAll(sep, "/") || ".";
}
