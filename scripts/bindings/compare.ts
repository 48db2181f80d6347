import type { BindingRecord } from "@dtg/sdk";
import type { TrueBinding } from "./truth.ts";

export interface Comparison {
  readonly total: number;
  readonly missed: readonly TrueBinding[];
  /** Rows that tie a name of the build to a function other than its own. */
  readonly wrong: readonly BindingRecord[];
  /** Rows of the modules that were built, for names that the build lacks, such as those under another `#if` arm. */
  readonly unbuilt: readonly BindingRecord[];
}

type Named = Pick<TrueBinding, "module" | "owner" | "name" | "kind">;

export function nameOf({ module, owner, name, kind }: Named): string {
  return `${kind} ${module}.${owner === null ? "" : `${owner}.`}${name}`;
}

/** A function of the same name in another file is another function. */
function agrees(truth: TrueBinding, row: BindingRecord): boolean {
  const isTarget = truth.symbol === null || (truth.symbol === row.symbol && truth.file === row.location.file);
  return isTarget && nameOf(truth) === nameOf(row);
}

export function compare(truths: readonly TrueBinding[], rows: readonly BindingRecord[]): Comparison {
  const modules = new Set(truths.map(({ module }) => module));
  const names = new Set(truths.map(nameOf));
  const unconfirmed = rows.filter((row) => modules.has(row.module) && !truths.some((truth) => agrees(truth, row)));
  return {
    total: truths.length,
    missed: truths.filter((truth) => !rows.some((row) => agrees(truth, row))),
    wrong: unconfirmed.filter((row) => names.has(nameOf(row))),
    unbuilt: unconfirmed.filter((row) => !names.has(nameOf(row))),
  };
}
