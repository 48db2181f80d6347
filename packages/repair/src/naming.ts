/** How functions and lines are written. */
import type { FunctionRecord } from "@dtg/sdk";

export const TOP_LEVEL = "<module>";

export interface Line {
  readonly file: string;
  readonly line: number;
}

/** The name within its file, as `Class.method`. In an id, `file::name`, a second function of one name is `name~1`. */
export function localName({ id, location }: FunctionRecord): string {
  const start = id.startsWith(`${location.file}::`) ? location.file.length : id.lastIndexOf("::");
  return id.slice(start + "::".length).replace(/~\d+/g, "");
}

export const isTopLevel = (record: FunctionRecord): boolean => localName(record) === TOP_LEVEL;
export const lastSegment = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
export const placeOf = ({ file, line }: Line): string => `${file}:${line}`;

export const holds = ({ line, endLine }: { readonly line: number; readonly endLine: number }, at: number): boolean =>
  line <= at && at <= endLine;

export function lineAt(place: string): Line {
  const colon = place.lastIndexOf(":");
  return { file: place.slice(0, colon), line: Number(place.slice(colon + 1)) };
}
