/** The reads and writes of the fields of one name, each with the classes of the object that it touches. */
import { addTo, type Location, NONE, type Selection } from "@dtg/core";
import { holdsLine } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { edgesInto, edgesOutOf, kindOf, opOf, ownName, roleOf, statesOf, whole } from "../../program/states.ts";
import { edgeLocation } from "../../program/steps.ts";
import { pointsToOf } from "./objects.ts";

export interface FieldAccess {
  readonly edge: number;
  readonly location: Location;
  readonly language: string;
  /** Rows of `classes`. Empty if nothing is known of the object. */
  readonly classes: readonly number[];
}

export interface FieldWrite extends FieldAccess {
  /** Where the written value lies just after the write. */
  readonly start: Selection;
}

/** The edges that load or store, by their label and by the member that they take or fill. */
function heapEdgesByName(program: Program): Map<string, number[]> {
  const { edges } = program.tables;
  const byName = new Map<string, number[]>();
  for (let edge = 0; edge < edges.count; edge++) {
    const name = fieldOf(program, edge);
    if (name) addTo(byName, name, edge);
  }
  return byName;
}

function fieldOf(program: Program, edge: number): string | undefined {
  const { edges, transfers, keys, strings } = program.tables;
  const op = opOf(program, edge);
  if ((op !== "load" && op !== "store") || edges.link[edge] !== NONE) return undefined;
  const { pop, push, partsOnly } = transfers[edges.transfer[edge]];
  const key = op === "load" ? pop?.[0] : push?.at(-1);
  if (key === undefined) return partsOnly ? undefined : strings[edges.label[edge]];
  const info = keys.info(key);
  return info.family === "member" ? info.name : undefined;
}

function classesByName({ tables }: Program): Map<string, number[]> {
  const byName = new Map<string, number[]>();
  for (const [row, { name }] of tables.classes.entries()) addTo(byName, name, row);
  return byName;
}

export function fieldAccesses(program: Program, name: string): { reads: FieldAccess[]; writes: FieldWrite[] } {
  const { edges, nodes, transfers } = program.tables;
  const reads: FieldAccess[] = [];
  const writes: FieldWrite[] = [];
  for (const edge of program.index(heapEdgesByName).get(name) ?? []) {
    const [from, to] = [edges.from[edge], edges.to[edge]];
    const isLoad = opOf(program, edge) === "load";
    const holder = isLoad ? from : to;
    if (kindOf(program, holder) === "global" && roleOf(program, holder) === "shared") continue;
    const { push = [] } = transfers[edges.transfer[edge]];
    const owner = nodes.function[to] === NONE ? nodes.function[from] : nodes.function[to];
    // The members of a class's body are stored by the statement that makes the class.
    const isClassBody =
      !isLoad &&
      program.tables.strings[nodes.name[from]].startsWith(".") &&
      roleOf(program, to) === "shared" &&
      holdsLine(edgeLocation(program, edge), program.stateLocation(from).line);
    const access = {
      edge,
      location: isClassBody ? program.stateLocation(from) : edgeLocation(program, edge),
      language: program.languageOf(owner),
      classes: holderClasses(program, holder, push.slice(0, -1)),
    };
    if (isLoad) reads.push(access);
    else writes.push({ ...access, start: { node: to, path: push } });
  }
  return { reads, writes };
}

/** `holder` is the object, a class's own member, or the state of a field as it is written. */
function holderClasses(program: Program, holder: number, path: readonly number[]): number[] {
  const { edges, transfers } = program.tables;
  if (roleOf(program, holder) === "shared")
    return program.index(classesByName).get(ownName(program, holder).replace(/\.[^.]*$/, "")) ?? [];
  const isWritten = roleOf(program, holder) === "written" && kindOf(program, holder) === "field";
  if (!isWritten) return classesOf(program, { node: holder, path });
  const direct = edgesOutOf(program, holder).filter(
    (edge) => opOf(program, edge) === "mutate" && transfers[edges.transfer[edge]].push?.length === 1,
  );
  const bases = direct.length > 0 ? direct.map((edge) => edges.to[edge]) : baseInText(program, holder);
  return [...new Set(bases.flatMap((node) => classesOf(program, whole(node))))];
}

/** In `a.b.c = v` the object `a.b` may have no later state, but it has the one that was read. */
function baseInText(program: Program, written: number): number[] {
  const { nodes, edges } = program.tables;
  const store = edgesInto(program, written).find((edge) => opOf(program, edge) === "store");
  const { line, column } = store === undefined ? program.stateLocation(written) : edgeLocation(program, store);
  const bases = statesOf(program, nodes.function[written]).filter((node) => {
    if (roleOf(program, node) !== "value" || nodes.anchor[node] >= nodes.anchor[written]) return false;
    const location = program.stateLocation(node);
    return location.line === line && location.column === column && node !== edges.from[store ?? NONE];
  });
  return bases.sort((a, b) => nodes.anchor[b] - nodes.anchor[a]).slice(0, 1);
}

/** A static type counts as well as the objects, since C's memory has no class. */
function classesOf(program: Program, selection: Selection): number[] {
  const { nodes, descriptions, schemas, objects } = program.tables;
  const schema =
    selection.path.length === 0 ? schemas[descriptions.schema[nodes.description[selection.node]]] : undefined;
  const declared = program.index(classesByName).get(schema?.name ?? "") ?? [];
  const inferred = pointsToOf(program, [selection]).objects.map((row) => objects.class[row]);
  return [...new Set([...declared, ...inferred])].filter((row) => row !== NONE);
}
