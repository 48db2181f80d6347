/** What a file's path says of the operating system that it is built for, as in `arch/linux/net.c` or `net_win32.c`. */

/** Each system comes after the families that it belongs to. */
const PLATFORMS = new Map(
  Object.entries({
    "windows/": "windows win win32 win64 mswindows winnt",
    "posix/": "posix unix",
    "posix/linux/": "linux",
    "posix/linux/android/": "android",
    "posix/macos/": "macos macosx osx darwin",
    "posix/bsd/": "bsd",
    "posix/bsd/freebsd/": "freebsd",
    "posix/bsd/netbsd/": "netbsd",
    "posix/bsd/openbsd/": "openbsd",
    "posix/solaris/": "solaris sunos illumos",
    "posix/aix/": "aix",
  }).flatMap(([platform, words]) => words.split(" ").map((word) => [word, platform] as const)),
);

/** The last word that names one counts, since it is the nearest to the file. */
function platformOf(path: string): string {
  const words = path.toLowerCase().split(/[^a-z0-9]+/);
  return words.map((word) => PLATFORMS.get(word)).findLast(Boolean) ?? "";
}

/**
 * Of several definitions of one name, those that can be linked with a file; or all, if none can. That for its own system
 * goes before that for the system's family, since only one of them can be built.
 */
export function onPlatformOf<T>(path: string, definitions: readonly T[], pathOf: (definition: T) => string): T[] {
  const own = definitions.length > 1 ? platformOf(path) : "";
  if (own === "") return [...definitions];
  const platforms = definitions.map((definition) => platformOf(pathOf(definition)));
  const closest = Math.max(...platforms.map((other) => (own.startsWith(other) ? other.length : 0)));
  const fits = (other: string): boolean => other.startsWith(own) || (own.startsWith(other) && other.length === closest);
  const fitting = definitions.filter((_, at) => fits(platforms[at]));
  return fitting.length > 0 ? fitting : [...definitions];
}
