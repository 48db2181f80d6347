import { addTo, DtgError, type Gap, nearest } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveClass } from "../../program/resolve.ts";
import { type FieldAccess, type FieldWrite, fieldAccesses } from "./field-accesses.ts";
import { BUDGET } from "./reach.ts";
import { few } from "./words.ts";

/** Search states for one write, however many share the budget. */
const LEAST_BUDGET = 500;
const FEW_WRITES = 6;

export const fieldFlow = capability({
  name: "field-flow",
  group: "data",
  means: "The writes of one field of a class or struct, and the reads that each reaches.",
  useWhen: "A field holds a wrong value, or you mean to change what is stored in it.",
  proves: "The code has a path on which each read sees the writes listed with it.",
  doesNotProve: "That a read with none listed sees none, if there are gaps. Names computed at run time are not listed.",
  parameters: {
    field: { type: "text", required: true, about: "CLASS.FIELD, or CLASS.FIELD@FILE with the class's file" },
    budget: { ...BUDGET, default: 150_000 },
  },
  run(program, { field, budget }) {
    const { type, name } = resolveField(program, field);
    const { classes, edges } = program.tables;
    const isOurs = (access: FieldAccess): boolean =>
      access.classes.some(
        (row) => classes[row].order.includes(type) || classes[type].order.includes(row) || row === type,
      );
    // One object may have a class in Python and a struct in C, so only a class of the same language rules it out.
    const mayBeOurs = (access: FieldAccess): boolean =>
      isOurs(access) || access.classes.length === 0 || access.language !== classes[type].language;
    const all = fieldAccesses(program, name);
    const reads = all.reads.filter(mayBeOurs);
    const writes = all.writes.filter(mayBeOurs).sort((a, b) => Number(isOurs(b)) - Number(isOurs(a)));
    if (![...reads, ...writes].some(isOurs)) requireField(program, type, name);

    // A write's journey ends at a read: what is read and stored again is another write.
    const ends = new Set(reads.filter(isOurs).map(({ edge }) => edges.to[edge]));
    const share = Math.max(LEAST_BUDGET, Math.floor(budget / Math.max(writes.length, 4)));
    const sources = new Map<FieldAccess, FieldWrite[]>();
    const gaps: Gap[] = [];
    for (const write of writes) {
      const spread = program.snapshot.engine.spread([write.start], "downstream", {
        budget: isOurs(write) ? share : LEAST_BUDGET,
        admits: (edge) => !ends.has(edges.from[edge]),
      });
      for (const read of reads)
        if (spread.edges.has(read.edge) && (isOurs(write) || isOurs(read))) addTo(sources, read, write);
      if (isOurs(write)) gaps.push(...program.snapshot.records.gaps(spread));
    }
    const reaching = new Set([...sources.values()].flat());
    const shownWrites = writes.filter((write) => isOurs(write) || reaching.has(write));
    const shownReads = reads.filter((read) => isOurs(read) || sources.has(read));
    const shown = new Set([...shownWrites, ...shownReads]);
    const untyped = [...writes, ...reads].filter((access) => !shown.has(access) && access.classes.length === 0);

    const writeItems = byLine(program, shownWrites, () => ({ is: "write" }));
    const readItems = byLine(program, shownReads, (own) => {
      const from = own.flatMap((read) => sources.get(read) ?? []).map(({ location }) => location);
      const places = from
        .sort(byPlace)
        .map((one) => (one.file === own[0].location.file ? `line ${one.line}` : placeOf(one)));
      return { is: "read", ...(from.length > 0 && { from: few(places) }) };
    });
    const reached = readItems.filter(({ from }) => from);
    return {
      summary: `${classes[type].name}.${name} has ${counted(writeItems.length, "write")}, seen to reach ${reached.length} of ${counted(readItems.length, "read")}`,
      scope: "that field of the class, its bases and its subclasses, by line; other classes' fields are left out",
      // The shorter list goes first, so that the first page shows both sides.
      items: [
        ...(writeItems.length <= Math.max(reached.length, FEW_WRITES)
          ? [...writeItems, ...reached]
          : [...reached, ...writeItems]),
        ...readItems.filter(({ from }) => !from),
      ],
      gaps: [
        ...untyped.map(({ location }) => ({
          reason: "unknown-receiver",
          location,
          message: `.${name} of an object whose class is not known`,
        })),
        ...gaps,
      ],
    };
  },
});

function resolveField(program: Program, text: string): { type: number; name: string } {
  const [, owner, name, place = ""] = /^([^@]+)(?:\.|->)([^.@>]+)(@.+)?$/s.exec(text.trim()) ?? [];
  if (!name) throw new DtgError("usage", `'${text}' is not a field; write it as CLASS.FIELD, such as Order.total`);
  const type = resolveClass(program, owner + place);
  // An extension may offer a member of its struct under another name.
  const { name: qualified } = program.tables.classes[type];
  const member = program.tables.bindings.find(
    (row) => row.kind === "member" && row.name === name && qualified.endsWith(`.${row.owner}`),
  );
  return { type, name: member?.symbol ?? name };
}

function requireField(program: Program, type: number, name: string): void {
  const { fields, members, name: owner } = program.snapshot.structure.class(type);
  const known = [...new Set([...fields.map((field) => field.name), ...members])];
  const isBound = program.tables.bindings.some(({ kind, symbol }) => kind === "member" && symbol === name);
  if (known.includes(name) || isBound) return;
  const near = nearest(name, known);
  const offered = few(near.length > 0 ? near : fields.map((field) => field.name), 8);
  throw new DtgError(
    "no-match",
    `${owner} has no field '${name}'${offered.length > 0 ? `; it has ${offered.join(", ")}` : ""}`,
  );
}

function byLine(
  program: Program,
  accesses: readonly FieldAccess[],
  details: (own: readonly FieldAccess[]) => Partial<Item>,
): Item[] {
  const lines = new Map<string, FieldAccess[]>();
  for (const access of accesses.toSorted((a, b) => byPlace(a.location, b.location)))
    addTo(lines, placeOf(access.location), access);
  return [...lines].map(([at, own]) => ({ at, text: program.code(own[0].location), ...details(own) }));
}
