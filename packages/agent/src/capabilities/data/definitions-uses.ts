import { addTo, DtgError, type Location, memo, NONE, spanLocation } from "@dtg/core";
import { capability, type Item, VALUE } from "../../ask/capability.ts";
import { isIdle, isReload } from "../../program/carried.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { edgesInto, edgesOutOf, isCell, isNamed, kindOf, opOf, ownName, roleOf } from "../../program/states.ts";
import { edgeLocation } from "../../program/steps.ts";
import { few } from "./words.ts";

export const definitionsUses = capability({
  name: "definitions-uses",
  group: "data",
  means: "Where a variable is set or its object changed, and each use with the definitions that reach it.",
  useWhen: "You want to know which assignment a line sees, or which lines see an assignment.",
  proves: "Each use may see the definitions listed with it, and sees no other of that variable.",
  doesNotProve: "Where the value goes under other names. Any write of a global counts as reaching all its reads.",
  parameters: { value: { ...VALUE, about: "a variable, such as resize.size or size@app.py:12" } },
  run(program, { value }) {
    const chains = new Chains(program);
    const selections = program.select(value, "value");
    if (selections.some(({ path }) => path.length > 0))
      throw new DtgError("usage", `'${value}' is a part of a variable; pass the variable, or ask field-flow`);
    const selected = selections.map(({ node }) => node);
    const named = selected.filter((node) => isNamed(program, node));
    const definitions = [
      ...new Set((named.length > 0 ? named : selected).flatMap((node) => chains.definitionsOf(node))),
    ];
    const isSeveral = new Set(definitions.map((node) => ownName(program, node))).size > 1;
    const rows = new Map<string, { location: Location; item: Item; from: Location[] }>();
    const row = (location: Location, is: string, node: number) => {
      const name = isSeveral ? { of: ownName(program, node) } : {};
      const item = { at: placeOf(location), text: program.code(location), is, ...name };
      return memo(rows, `${item.at} ${is} ${name.of}`, () => ({ location, item, from: [] }));
    };
    for (const node of definitions)
      for (const use of chains.usesOf(node)) row(use, "use", node).from.push(program.stateLocation(node));
    const uses = rows.size;
    for (const node of definitions) {
      const isChange = roleOf(program, node) === "changed";
      row(
        program.stateLocation(node),
        isChange ? "change" : kindOf(program, node) === "parameter" ? "parameter" : "definition",
        node,
      );
    }
    // On one line, what is read is read before the result is set.
    const items = [...rows.values()]
      .sort((a, b) => byPlace({ ...a.location, column: 0 }, { ...b.location, column: 0 }))
      .map(({ location, item, from }) => {
        const places = from.sort(byPlace).map((one) => (one.file === location.file ? `${one.line}` : placeOf(one)));
        return from.length > 0 ? { ...item, from: few(places, 6) } : item;
      });
    const changes = items.filter(({ is }) => is === "change").length;
    const counts = [counted(items.length - uses - changes, "definition"), counted(changes, "change")];
    return {
      summary: `${value} has ${counts.join(", ")} and ${counted(uses, "use")}`,
      scope: "the definitions that reach the selected states, and all their uses, by line; not unreachable code",
      items,
    };
  },
});

const testsByState = ({ tables: { tests } }: Program): Map<number, number[]> => {
  const spans = new Map<number, number[]>();
  for (let at = 0; at < tests.length; at += 2) addTo(spans, tests[at], tests[at + 1]);
  return spans;
};

/** Between a definition and its uses lie states that only carry it: merges, the cell of a global or a captured variable, and reads of memory. */
class Chains {
  constructor(private readonly program: Program) {}

  definitionsOf(start: number): number[] {
    const { program } = this;
    const found: number[] = [];
    const seen = new Set([start]);
    for (const node of seen) {
      const incoming = edgesInto(program, node);
      const carried = incoming.filter((edge) => this.carries(edge));
      // A cell is a definition only where a call writes into it.
      if (isCell(program, node) ? carried.length < incoming.length : carried.length === 0) found.push(node);
      for (const edge of carried) seen.add(program.tables.edges.from[edge]);
    }
    return found;
  }

  usesOf(definition: number): Location[] {
    const { program } = this;
    const { tables } = program;
    const uses: Location[] = [];
    const seen = new Set([definition]);
    for (const node of seen) {
      for (const span of program.index(testsByState).get(node) ?? []) uses.push(spanLocation(tables, span));
      for (const edge of edgesOutOf(program, node)) {
        const carries = this.carries(edge);
        // That a new value shows in the closures that hold the cell is no use of it.
        if (!carries && isCell(program, node) && opOf(program, edge) === "mutate") continue;
        if (carries) seen.add(tables.edges.to[edge]);
        if (carries ? opOf(program, edge) === "load" : !isIdle(program, edge)) uses.push(edgeLocation(program, edge));
      }
    }
    return uses;
  }

  private carries(edge: number): boolean {
    const { program } = this;
    const { edges, nodes, transfers, keys } = program.tables;
    const [from, to, op] = [edges.from[edge], edges.to[edge], opOf(program, edge)];
    if (edges.link[edge] !== NONE) return false;
    if (isCell(program, to) || (isCell(program, from) && op === "load")) return true;
    if (ownName(program, from).split(".").at(-1) !== ownName(program, to).split(".").at(-1)) return false;
    if (op === "merge" || nodes.function[to] === NONE) return op !== "mutate";
    if (op !== "load") return false;
    if (program.languageOf(nodes.function[to]) === "c") return isReload(program, edge);
    // A closure's variable is read from its cell.
    const { pop = [] } = transfers[edges.transfer[edge]];
    return pop.every((key) => key !== keys.mappingKey && keys.info(key).family === "internal");
  }
}
