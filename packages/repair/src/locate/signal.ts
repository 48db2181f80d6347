import type { Unit } from "./codebase.ts";
import type { Evidence } from "./suspect.ts";

/** One reason to suspect a unit. A unit's score is the weighted sum of its signals. */
export interface Signal {
  /** By unit, and mostly from 0 to 1. */
  readonly values: Float64Array;
  /** The path from the report to the unit. A signal that says nothing of the report has none. */
  explain?(unit: Unit): readonly Evidence[];
}

export const placeOf = (unit: Unit, line = unit.record.location.line): string => `${unit.file.path}:${line}`;

/** Keeps the strongest of the reasons that are given for each unit. */
export class Strongest implements Signal {
  readonly values: Float64Array;
  private readonly paths = new Map<Unit, () => readonly Evidence[]>();

  constructor(units: readonly Unit[]) {
    this.values = new Float64Array(units.length);
  }

  offer(unit: Unit, value: number, path: () => readonly Evidence[]): void {
    if (value <= this.values[unit.index]) return;
    this.values[unit.index] = value;
    this.paths.set(unit, path);
  }

  explain(unit: Unit): readonly Evidence[] {
    return this.paths.get(unit)?.() ?? [];
  }
}

/** As shares of the highest that is not a test's. Tests repeat the words of a report, and would set the scale. */
export function scaled(units: readonly Unit[], values: Float64Array): Float64Array {
  const highest = (among: readonly Unit[]): number =>
    among.reduce((most, { index }) => Math.max(most, values[index]), 0);
  const top = highest(units.filter(({ file }) => file.standing !== "test")) || highest(units) || 1;
  return values.map((value) => Math.min(1, value / top));
}

export function addTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
