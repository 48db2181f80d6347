import { DtgError, type Gap, memo, NONE, type Selection, type Spread } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import type { FileChange } from "../../changes/changes.ts";
import { changesSince } from "../../changes/from-revision.ts";
import { changesIn } from "../../changes/from-text.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionAt } from "../../program/resolve.ts";
import { isNamed, ownName } from "../../program/states.ts";
import { crossingOf } from "../../program/steps.ts";
import { statesAfter, statesOn } from "./changed-states.ts";
import { atLeast, BUDGET, firstArrivals, isGuessed } from "./reach.ts";
import { few } from "./words.ts";

/** What a change did to one function. */
interface Edited {
  readonly at: string;
  readonly states: Selection[];
  /** Those that only stand for removed lines. */
  readonly guessed: Selection[];
  removed: number;
}

export const diffImpact = capability({
  name: "diff-impact",
  group: "data",
  means: "The states that a change makes, and the functions that their data reaches, nearest first.",
  useWhen: "You review or test a change, and want to know what else it can affect.",
  proves: "Each function with `reached` has a path of data from a changed line.",
  doesNotProve: "That behaviour changes, or that the rest is safe: conditions and removed code act without data.",
  parameters: {
    revision: { type: "text", about: "a git commit to compare the working tree with; HEAD by default" },
    diff: { type: "text", about: "instead, the text of a unified diff that has been applied" },
    budget: BUDGET,
  },
  async run(program, { revision, diff, budget }) {
    if (revision !== undefined && diff !== undefined)
      throw new DtgError("usage", "pass either 'revision' or 'diff', and not both");
    const since = revision ?? "HEAD";
    const { files, stale } = await (diff === undefined ? changesSince(program, since) : changesIn(program, diff));
    const edited = editedFunctions(program, files);
    const starts = [...edited.values()].flatMap(({ states, guessed }) => [...states, ...guessed]);
    const { engine, records } = program.snapshot;
    const spread = engine.spread(starts, "downstream", { budget: budget + starts.length });
    const reached = reachedItems(program, spread, edited);
    const gapAt = (file: string, reason: string, message: string): Gap => ({
      reason,
      message,
      location: { file, line: 1, column: 0, endLine: 1, endColumn: 0 },
    });
    const lost = files.filter(({ status, renamedFrom }) => status === "deleted" || renamedFrom !== undefined);
    const touched = `${counted(edited.size, "function")} in ${counted(files.length, "file")}`;
    return {
      summary:
        files.length === 0
          ? "no source under the root has changed"
          : `the change touches ${touched}, and its data reaches ${atLeast(spread)}${counted(reached.length, "other function")}`,
      scope: `${diff === undefined ? `the working tree against ${since}` : "the diff"}, for sources under the root; downstream in the whole program`,
      items: [...files.flatMap(fileItems), ...editedItems(program, edited), ...reached],
      gaps: [
        ...stale.map((file) => gapAt(file, "stale-diff", "the file is not as the diff leaves it, and was left out")),
        ...lost.map(({ file, renamedFrom = file }) =>
          gapAt(file, "removed-code", `${renamedFrom} is gone, so what still uses it is not known`),
        ),
        ...records.gaps(spread),
      ],
    };
  },
});

function editedFunctions(program: Program, files: readonly FileChange[]): Map<number, Edited> {
  const edited = new Map<number, Edited>();
  const entry = (file: string, line: number): Edited | undefined => {
    const owner = functionAt(program, { file, line });
    const make = (): Edited => ({ at: placeOf({ file, line }), states: [], guessed: [], removed: 0 });
    return owner === undefined ? undefined : memo(edited, owner, make);
  };
  for (const change of files) {
    const { file } = change;
    for (const line of change.lines) {
      if (program.lines(file)[line - 1]?.trim() === "") continue;
      const own = entry(file, line);
      for (const state of statesOn(program, file, line)) own?.states.push(state);
    }
    for (const removal of change.removals) {
      const own = entry(file, Math.max(removal.before - 1, 1));
      if (!own) continue;
      own.removed += removal.lines.length;
      for (const state of statesAfter(program, change, removal)) own.guessed.push(state);
    }
  }
  return edited;
}

function fileItems({ file, status, renamedFrom }: FileChange): Item[] {
  if (renamedFrom !== undefined) return [{ at: file, text: `renamed from ${renamedFrom}` }];
  return status === "edited" ? [] : [{ at: file, text: status }];
}

/** Named states say more than unnamed ones, which serve where there are no others. */
function namesOf(program: Program, nodes: readonly number[]): string[] {
  const named = nodes.filter((node) => isNamed(program, node));
  return few((named.length > 0 ? named : nodes).map((node) => ownName(program, node)));
}

function editedItems(program: Program, edited: ReadonlyMap<number, Edited>): Item[] {
  return [...edited].map(([owner, { at, states, removed }]) => {
    const changed = namesOf(
      program,
      states.map(({ node }) => node),
    );
    return {
      at,
      text: program.functionName(owner),
      changed: changed.length > 0 ? changed : true,
      ...(removed > 0 && { removedLines: removed }),
    };
  });
}

function reachedItems(program: Program, spread: Spread, edited: ReadonlyMap<number, Edited>): Item[] {
  const { nodes, edges } = program.tables;
  const sure = new Set([...edited.values()].flatMap(({ states }) => states.map(({ node }) => node)));
  const byFunction = new Map<number, { path: number[]; states: number[] }>();
  for (const { node, witness } of firstArrivals(spread)) {
    const owner = nodes.function[node];
    if (owner !== NONE && !edited.has(owner))
      memo(byFunction, owner, () => ({ path: witness(), states: [] as number[] })).states.push(node);
  }
  return [...byFunction].map(([owner, { path, states }]) => {
    const crossing = path.map((edge) => crossingOf(program, edge)).findLast(Boolean);
    const isDoubtful = isGuessed(program, path) || !sure.has(path.length > 0 ? edges.from[path[0]] : states[0]);
    return {
      at: placeOf(program.stateLocation(states[0])),
      text: program.functionName(owner),
      reached: namesOf(program, states),
      ...(crossing && { crossing }),
      ...(isDoubtful && { guessed: true }),
    };
  });
}
