import { isTest, type Unit } from "./codebase.ts";
import type { Evidence } from "./suspect.ts";

/** One reason to suspect a unit. A unit's score is the weighted sum of its signals. */
export interface Signal {
  /** By unit, and mostly from 0 to 1. */
  readonly values: Float64Array;
  /** Many units have it, so its path is given only for want of a better one. */
  readonly isVague?: boolean;
  /** The path from the report to the unit. A signal that says nothing of the report has none. */
  explain?(unit: Unit): readonly Evidence[];
}

export const placeOf = (unit: Unit, line = unit.record.location.line): string => `${unit.file.path}:${line}`;

/** Tests repeat a report's words and run only themselves, so they would set any scale. */
export const bestOutsideTests = (units: readonly Unit[], values: Float64Array): number =>
  units.reduce((best, unit) => (isTest(unit) ? best : Math.max(best, values[unit.index])), 0);

/** Keeps the strongest of the reasons that are given for each unit. */
export class Strongest implements Signal {
  readonly values: Float64Array;
  private readonly paths = new Map<Unit, () => readonly Evidence[]>();

  constructor(
    units: readonly Unit[],
    readonly isVague = false,
  ) {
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
