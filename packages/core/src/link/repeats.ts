/**
 * Watchers are most of the linker's memory, and nineteen in twenty never hear of another object once the function that
 * was being opened is done. So a large program lets go of them at that point. If an object does come, the instruction
 * that made the watcher is interpreted once more, and keeps its watchers from then on.
 */
import { bisect } from "../support/bisect.ts";
import { interpret } from "./activate.ts";
import type { Linker } from "./linker.ts";
import type { Instance } from "./routine.ts";

/** Interprets again the instructions whose released watchers have missed an object. False if there are none. */
export function repeatMissed(linker: Linker, instances: readonly Instance[]): boolean {
  const missed = linker.solver.takeMissed();
  for (const cell of missed) {
    const instance = instanceAt(instances, cell);
    const instruction = cell - instance.firstCell;
    interpret(new linker.Site(linker, instance, instruction), instance.routine.body.blockOf(instruction));
  }
  return missed.length > 0;
}

/** `instances` are in the order of their cells. */
function instanceAt(instances: readonly Instance[], cell: number): Instance {
  return instances[bisect(1, instances.length, (at) => instances[at].firstCell <= cell) - 1];
}
