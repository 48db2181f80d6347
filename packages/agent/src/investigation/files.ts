import { readFile } from "node:fs/promises";
import { DtgError } from "@dtg/core";
import { isSystemError, systemReason } from "@dtg/export";

/** Nothing if there is no such file. */
export async function textOf(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, "utf8");
  } catch (error) {
    if (!isSystemError(error)) throw error;
    if (error.code === "ENOENT") return undefined;
    throw new DtgError("input", `cannot read ${path}: ${systemReason(error)}`, { cause: error });
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Nothing if the text is not a JSON object. */
export function recordFrom(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
