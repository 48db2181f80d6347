/** The states that the changed lines of a file make. */
import { addTo, NONE, type Selection, spanLocation } from "@dtg/core";
import type { FileChange, Removal } from "../../changes/changes.ts";
import { holdsLine, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionAt } from "../../program/resolve.ts";
import { edgesInto, edgesOutOf, isNamed, opOf, ownName, roleOf, statesOf, whole } from "../../program/states.ts";
import { edgeLocation } from "../../program/steps.ts";

const NO_CODE = /^\s*(#(?!\s*define)|\/\/|\/\*|$)/;

/** By line, the parts of states that it makes. Code from a macro counts where it is used and where it is defined. */
function statesByLine(program: Program): Map<string, Selection[]> {
  const { tables } = program;
  const { nodes, edges, spans, transfers } = tables;
  const byLine = new Map<string, Selection[]>();
  const file = (span: number, selection: Selection): void => {
    for (const own of span === NONE ? [] : [span, spans.definition[span]])
      if (own !== NONE) addTo(byLine, placeOf(spanLocation(tables, own)), selection);
  };
  for (let node = 0; node < nodes.count; node++) {
    const role = roleOf(program, node);
    if (role === "value" || role === "argument" || role === "written") file(nodes.span[node], whole(node));
    else if (role !== "merged" && role !== "step") {
      // Of an object that the line changes, only the part that it writes is new.
      for (const edge of edgesInto(program, node)) {
        const path = transfers[edges.transfer[edge]].push ?? [];
        if (opOf(program, edge) !== "keep" && edges.link[edge] === NONE) file(edges.span[edge], { node, path });
      }
    }
  }
  return byLine;
}

export function statesOn(program: Program, file: string, line: number): Selection[] {
  const own = program.index(statesByLine).get(placeOf({ file, line }));
  if (own || NO_CODE.test(program.code({ file, line }) || "?") || program.lines(file)[line - 1]?.trim() === "")
    return own ?? [];
  // A literal within a longer expression has no state of its own.
  const owner = functionAt(program, { file, line });
  const heights = (owner === undefined ? [] : statesOf(program, owner))
    .filter((node) => ["value", "argument"].includes(roleOf(program, node)))
    .map((node) => ({ node, location: program.stateLocation(node) }))
    .filter(({ location }) => holdsLine(location, line))
    .map(({ node, location }) => ({ node, height: location.endLine - location.line }));
  const least = heights.reduce((height, next) => Math.min(height, next.height), Infinity);
  return heights.filter(({ height }) => height === least).map(({ node }) => whole(node));
}

/** Lines that are gone have no states. The later uses of the variables that they named stand for them, as a guess. */
export function statesAfter(program: Program, { file }: FileChange, { before, lines }: Removal): Selection[] {
  const { edges } = program.tables;
  const owner = functionAt(program, { file, line: before });
  const words = new Set(
    lines.flatMap((text) => (NO_CODE.test(text) ? [] : (text.match(/[\p{ID_Continue}$]+/gu) ?? []))),
  );
  return (owner === undefined ? [] : statesOf(program, owner))
    .filter((node) => isNamed(program, node) && words.has(ownName(program, node)))
    .flatMap((node) => edgesOutOf(program, node))
    .filter((edge) => edges.link[edge] === NONE && edgeLocation(program, edge).line >= before)
    .map((edge) => whole(edges.to[edge]));
}
