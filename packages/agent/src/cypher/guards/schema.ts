/** What the schema guard knows of the property graph, and how it words what does not fit. */
import { CONFIDENCES, EDGE_OP_NAMES, NODE_KINDS, nearest, PLANES, TEST_OUTCOMES } from "@dtg/core";
import {
  NODE_LABELS,
  NODE_TABLES,
  type NodeLabel,
  RELATIONSHIP_TABLES,
  RELATIONSHIP_TYPES,
  type RelationshipType,
} from "@dtg/export";
import { type Dialect, isTree, nameOf, quoted, refuse, subtrees, type Tree, tokensOf } from "../syntax/tree.ts";

export type Table = NodeLabel | RelationshipType;
export type Direction = "right" | "left" | "either";

const TABLES = { ...NODE_TABLES, ...RELATIONSHIP_TABLES };

const ENUMERATIONS: Readonly<Record<string, readonly string[] | undefined>> = {
  "State.kind": NODE_KINDS,
  "TRANSFORMS.plane": PLANES,
  "TRANSFORMS.op": EDGE_OP_NAMES,
  "TRANSFORMS.confidence": CONFIDENCES,
  "CALLS.confidence": CONFIDENCES,
  "Test.outcome": TEST_OUTCOMES,
  "JUMPS_TO.kind": ["normal", "exception"],
};

const isLabel = (table: Table): table is NodeLabel => table in NODE_TABLES;
const drawn = (type: RelationshipType): string =>
  `(:${RELATIONSHIP_TABLES[type].from})-[:${type}]->(:${RELATIONSHIP_TABLES[type].to})`;

function suggest(wanted: string, known: readonly string[]): string {
  const lower = wanted.toLowerCase();
  const overlaps = (name: string) => lower.length > 2 && (lower.includes(name) || name.includes(lower));
  const near = nearest(wanted, known)[0] ?? known.find((name) => name.length > 2 && overlaps(name.toLowerCase()));
  return `${near ? `did you mean ${near}? It has` : "it has"} ${known.join(", ") || "none"}`;
}

/** The tables among `all` that a label expression, such as `:Function|Class`, admits. */
export function tablesOf<T extends Table>(expression: Tree | undefined, all: readonly T[]): readonly T[] {
  if (!expression) return all;
  const admitted = (part: Tree): readonly T[] => {
    if (part.rule === "symbolicNameString") return [tableNamed(nameOf(part), all)];
    const operands = subtrees(part).map(admitted);
    const negations = part.children.filter((one) => !isTree(one) && one.kind === "EXCLAMATION_MARK").length;
    if (part.rule === "labelExpression4") return all.filter((table) => operands.some((one) => one.includes(table)));
    return all.filter((table) => operands.every((one) => one.includes(table)) === (negations % 2 === 0));
  };
  const tables = admitted(expression);
  if (tables.length === 0) refuse("schema", `nothing is ${quoted(expression)} all at once; write A|B for either`);
  return tables;
}

function tableNamed<T extends Table>(name: string, all: readonly T[]): T {
  const table = all.find((one) => one === name);
  if (table) return table;
  const kind = NODE_KINDS.find((one) => one === name.toLowerCase());
  if (kind && isLabel(all[0])) refuse("schema", `${name} is no label; write (:State {kind: '${kind}'})`);
  return refuse(
    "schema",
    `the graph has no ${isLabel(all[0]) ? "label" : "relationship"} ${name}; ${suggest(name, all)}`,
  );
}

function propertiesOf(table: Table, dialect: Dialect): string[] {
  return [...Object.keys(TABLES[table].properties), ...(dialect === "neo4j" && isLabel(table) ? ["project"] : [])];
}

export function checkProperty(tables: readonly Table[], property: string, dialect: Dialect): void {
  const known = [...new Set(tables.flatMap((table) => propertiesOf(table, dialect)))];
  if (known.includes(property)) return;
  const owners = [...NODE_LABELS, ...RELATIONSHIP_TYPES].filter((one) => propertiesOf(one, dialect).includes(property));
  const elsewhere = owners.length > 0 ? ` (it is on ${owners.join(", ")})` : "";
  refuse("schema", `${tables.join("|")} has no property ${property}${elsewhere}; ${suggest(property, known)}`);
}

export function checkValue(tables: readonly Table[], property: string, value: unknown): void {
  const owners = tables.filter((table) => Object.hasOwn(TABLES[table].properties, property));
  const lists = owners.map((table) => ENUMERATIONS[`${table}.${property}`]);
  if (value === null || owners.length === 0 || lists.includes(undefined)) return;
  const values = [...new Set(lists.flatMap((list) => list ?? []))];
  if (values.some((one) => one === value)) return;
  const name = `${owners.join("|")}.${property}`;
  refuse("schema", `${name} is never ${JSON.stringify(value)}; ${suggest(String(value), values)}`);
}

export interface Hop {
  readonly types: readonly RelationshipType[];
  readonly direction: Direction;
  readonly least: number;
  readonly most: number;
}

export function directionOf(relationship: Tree): Direction {
  const [left, right] = ["leftArrow", "rightArrow"].map((arrow) => subtrees(relationship, arrow).length > 0);
  return left === right ? "either" : right ? "right" : "left";
}

export const reversed = (hop: Hop): Hop => ({
  ...hop,
  direction: ({ right: "left", left: "right", either: "either" } as const)[hop.direction],
});

/** The labels at which a hop may end, if it starts at one of `labels`. */
export function endsOf(labels: readonly Table[], { types, direction, least, most }: Hop): Set<Table> {
  const ends = new Set<Table>(least === 0 ? labels : []);
  let here = new Set(labels);
  // Once past `least`, a longer walk ends nowhere new.
  for (let steps = 1; steps <= Math.min(most, least + 2 * NODE_LABELS.length); steps++) {
    const next = new Set<Table>();
    for (const { from, to } of types.map((type) => RELATIONSHIP_TABLES[type])) {
      if (direction !== "left" && here.has(from)) next.add(to);
      if (direction !== "right" && here.has(to)) next.add(from);
    }
    here = next;
    if (steps >= least) for (const label of here) ends.add(label);
  }
  return ends;
}

export function refuseHop(written: Tree, left: readonly Table[], hop: Hop, right: readonly Table[]): never {
  const joins = (other: Hop) => right.some((label) => endsOf(left, other).has(label));
  const others = RELATIONSHIP_TYPES.filter((type) => joins({ types: [type], direction: "either", least: 1, most: 1 }));
  const named = tokensOf(written).some(({ kind }) => kind === "COLON") ? hop.types : [];
  const schema = [...new Set([...named, ...others])].map(drawn).join(", ");
  const advice = joins(reversed(hop)) ? "turn the arrow round" : "no such step exists";
  const ends = `${left.join("|")} to ${right.join("|")}`;
  return refuse("schema", `${quoted(written)} cannot join ${ends}: ${advice}${schema && `; the graph has ${schema}`}`);
}
