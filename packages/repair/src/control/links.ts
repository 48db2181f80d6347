/** The functions one move from a function: where the navigator leads from its states, and then its other calls. */
import type { Direction, FunctionRecord, NodeKind, NodeRecord } from "@dtg/sdk";
import type { Navigator } from "@dtg/sdk/agent";
import { type Atlas, localName } from "./atlas.ts";
import type { FaultEdge } from "./handover.ts";
import type { Link } from "./terrain.ts";

/** The states at which data enters a function, and those at which it leaves. */
const DOORS: Readonly<Record<Direction, readonly NodeKind[]>> = {
  upstream: ["call-result", "parameter", "field", "global"],
  downstream: ["return", "argument", "effect", "exception", "global"],
};
/** Each costs a view. What lies behind the further ones is still linked if it is a call. */
const MOST_DOORS = 32;
/** A helper's parameter may come from hundreds of callers. */
const VIEW_TOKENS = 4000;
const EDGES_PER_LINK = 3;

export interface Origin {
  readonly record: FunctionRecord;
  readonly states: readonly NodeRecord[];
  /** Whether the failing tests may have made a call. */
  mayCall(caller: FunctionRecord, callee: FunctionRecord): boolean;
}

/** `navigate` writes a step as `#NUMBER NAME: CODE`. */
const STEP = /^#\d+ (.*?)(?:: (.*))?$/s;

const stateName = (record: FunctionRecord, { name, kind }: NodeRecord): string => {
  const own = name.slice(record.name.length + 1);
  return `${localName(record)}.${own.includes("<") || own === "" ? `(${kind})` : own}`;
};

export async function linksOf(
  navigator: Navigator,
  atlas: Atlas,
  origin: Origin,
  direction: Direction,
): Promise<Link[]> {
  const { record, states, mayCall } = origin;
  const found = new Map<FunctionRecord, FaultEdge[]>();
  const doors = DOORS[direction].flatMap((kind) => states.filter((state) => state.kind === kind));
  for (const door of doors.slice(0, MOST_DOORS)) {
    const { items } = await navigator.navigate({ to: door.id, direction, radius: 1 }, { tokens: VIEW_TOKENS });
    const { listed } = navigator.toJSON();
    for (const [index, { at, text, crossing }] of items.entries()) {
      const [, file, line] = /^(.*):(\d+)$/s.exec(at) ?? [];
      const other = atlas.ownerOf(listed[index]) ?? atlas.at({ file, line: Number(line) });
      if (!other || other === record) continue;
      const [, name, code = ""] = STEP.exec(text) ?? [];
      const ends = [stateName(record, door), name.startsWith("(") ? `${localName(other)}.${name}` : name];
      const [from, to] = direction === "downstream" ? ends : ends.toReversed();
      const edges = found.get(other) ?? [];
      if (edges.length < EDGES_PER_LINK && !edges.some((edge) => edge.at === at && edge.to === to))
        found.set(other, [...edges, { from, to, at, text: code, isCrossing: crossing !== undefined }]);
    }
  }
  // A call may only decide what runs, and the navigator follows no conditions.
  const called =
    direction === "upstream"
      ? atlas.callers(record.id).filter((caller) => mayCall(caller, record))
      : calleesOf(atlas, record).filter((callee) => mayCall(record, callee));
  for (const other of called) if (other !== record && !found.has(other)) found.set(other, []);
  return [...found].map(([{ id, language }, edges]) => ({ id, edges, isCrossing: language !== record.language }));
}

export function calleesOf(atlas: Atlas, { id }: FunctionRecord): FunctionRecord[] {
  const calls = atlas.parts(id).flatMap(({ calls }) => calls.filter(({ confidence }) => confidence !== "guessed"));
  return [...new Set(calls.filter(({ callee }) => atlas.has(callee)).map(({ callee }) => atlas.get(callee)))];
}
