import { lstatSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** With forward slashes, and empty for the folder itself. Undefined if the path lies outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const parts = relative(folder, path).split(sep);
  return parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : parts.join("/");
}

/** Of a link itself. Undefined if nothing can be seen there. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** With links resolved, and in the case that the file system has, as far as the path exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/** Differs once a file has been written to, even if its size and its time were put back. */
export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

export const isPython = (file: string): boolean => /\.py[iw]?$/i.test(file);
export const isC = (file: string): boolean => /\.[ch]$/i.test(file);
/** Has no effect until something is built. */
export const isCompiled = (file: string): boolean => /\.(?:[ch]|cc|[ch]pp|cxx|inc|pyx|pxd|pxi)$/i.test(file);
