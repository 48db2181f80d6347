import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { DtgError } from "@dtg/core";

const DEFAULT_LIMIT_MIB = 2048;

export interface CacheSettings {
  readonly folder: string;
  /** In bytes. */
  readonly limit: number;
}

export function userFolder(): string {
  const { DTG_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (DTG_CACHE_DIR) return DTG_CACHE_DIR;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "dtg");
  if (process.platform === "win32" && LOCALAPPDATA) return join(LOCALAPPDATA, "dtg", "Cache");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "dtg");
}

export function cacheSettingsFrom(option: string | false | undefined): CacheSettings | undefined {
  if (option === false) return undefined;
  const mebibytes = Number(process.env.DTG_CACHE_MIB || DEFAULT_LIMIT_MIB);
  if (!(mebibytes > 0))
    throw new DtgError("usage", `DTG_CACHE_MIB must be a number above 0, not ${process.env.DTG_CACHE_MIB}`);
  return { folder: resolve(option ?? userFolder()), limit: mebibytes * 2 ** 20 };
}
