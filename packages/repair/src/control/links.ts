/** The functions one move from a function: where the navigator leads from its states, and then its other calls. */
import type { Direction, FunctionRecord, NodeKind, NodeRecord } from "@dtg/sdk";
import type { Item, Navigator } from "@dtg/sdk/agent";
import { lastSegment, lineAt, localName } from "../naming.ts";
import type { Atlas } from "./atlas.ts";
import type { FaultEdge } from "./handover.ts";
import type { Link } from "./terrain.ts";

/** The states at which data enters a function, and those at which it leaves. */
const DOORS: Readonly<Record<Direction, readonly NodeKind[]>> = {
  upstream: ["call-result", "parameter", "field", "global"],
  downstream: ["argument", "return", "exception", "global"],
};
/** Each costs a view. What lies behind the further ones is still linked if it is a call. */
const MOST_DOORS = 32;
/** A helper's parameter may come from hundreds of callers. */
const VIEW_TOKENS = 4000;
const EDGES_PER_LINK = 3;

/** `navigate` writes a step as `#NUMBER NAME: CODE`. */
const STEP = /^#\d+ (.*?)(?:: (.*))?$/s;

/** A method's receiver is left out: as a whole it leads to nearly all of its class, and its fields say more. */
function doorsOf(record: FunctionRecord, states: readonly NodeRecord[], direction: Direction): NodeRecord[] {
  const receiver = record.owner && `${record.name}.${record.parameters[0]}`;
  const doors = DOORS[direction].map((kind) =>
    states.filter((state) => state.kind === kind && state.name !== receiver),
  );
  const byTurn = doors.flatMap((ofKind) => ofKind.map((door, turn) => ({ door, turn })));
  return byTurn
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_DOORS)
    .map(({ door }) => door);
}

function doorName(record: FunctionRecord, { name, kind }: NodeRecord): string {
  const own = lastSegment(name);
  return `${localName(record)}.${own.endsWith(">") ? `(${kind})` : own}`;
}

function edgeOf({ at, text, crossing }: Item, door: string, other: FunctionRecord, direction: Direction): FaultEdge {
  const [, name, code = ""] = STEP.exec(text) ?? [];
  const ends = [door, name.startsWith("(") ? localName(other) : name];
  const [from, to] = direction === "downstream" ? ends : ends.toReversed();
  return { from, to, at, text: code, isCrossing: crossing !== undefined };
}

export async function linksOf(
  navigator: Navigator,
  atlas: Atlas,
  record: FunctionRecord,
  states: readonly NodeRecord[],
  direction: Direction,
): Promise<Link[]> {
  const found = new Map<FunctionRecord, FaultEdge[]>();
  for (const door of doorsOf(record, states, direction)) {
    // A field is one step from the object that holds it, and two from where it was written.
    const radius = door.kind === "field" ? 2 : 1;
    const { items } = await navigator.navigate({ to: door.id, direction, radius }, { tokens: VIEW_TOKENS });
    const { listed } = navigator.toJSON();
    for (const [index, item] of items.entries()) {
      const other = atlas.ownerOf(listed[index]) ?? atlas.at(lineAt(item.at));
      if (!other || other === record) continue;
      const edge = edgeOf(item, doorName(record, door), other, direction);
      const edges = found.get(other) ?? [];
      if (edges.length < EDGES_PER_LINK && !edges.some(({ at, to }) => at === edge.at && to === edge.to))
        found.set(other, [...edges, edge]);
    }
  }
  // A call may only decide what runs, and the navigator follows no conditions.
  for (const other of direction === "upstream" ? atlas.callers(record.id) : atlas.callees(record.id))
    if (other !== record && !found.has(other)) found.set(other, []);
  return [...found].map(([{ id, language }, edges]) => ({ id, edges, isCrossing: language !== record.language }));
}
