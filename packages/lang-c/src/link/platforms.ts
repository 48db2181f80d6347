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

/** Of several definitions of one name, those that can be linked with a file; or all, if none can. */
export function onPlatformOf<T>(path: string, definitions: readonly T[], pathOf: (definition: T) => string): T[] {
  const own = definitions.length > 1 ? platformOf(path) : "";
  const fitting = definitions.filter((definition) => {
    const other = own && platformOf(pathOf(definition));
    return own.startsWith(other) || other.startsWith(own);
  });
  return fitting.length > 0 ? fitting : [...definitions];
}
