/** The rows of `parametrize` and of `params=`. Each column becomes a shared field of the definition that it is written on. */
import {
  type Arguments,
  type HeapObject,
  isVague,
  type Key,
  NONE,
  type Ref,
  type Site,
  SPREAD,
  Step,
  typeOf,
  UNKNOWN,
  WIDENED,
} from "@dtg/core/kit";
import { eachOf } from "../elements.ts";
import type { Python } from "../python.ts";
import { fillSequence } from "../sequences.ts";

const PARAMETER_SET = "pytest.ParameterSet";
const VALUES = "values";

export interface Column {
  readonly holder: HeapObject;
  readonly key: Key;
}

export interface Table {
  /** Where the rows are written. */
  readonly site: Site;
  readonly rows: Ref;
  readonly holder: HeapObject;
  readonly names: readonly string[];
  /** A row is its one value, and no sequence of values. */
  readonly isBare: boolean;
}

/** `pytest.param(…)` */
export function makeParameterSet(py: Python, site: Site, { positional, rest }: Arguments, result: Ref): void {
  const values = site.make(site.temporary(VALUES), py.types.tuple);
  const parts = positional.map((value) => ({ label: "", value }));
  fillSequence(py, site, values, rest ? [...parts, { label: SPREAD, value: rest }] : parts);
  site.store(site.make(result, py.library.type(PARAMETER_SET)), site.linker.keys.internal(VALUES), values);
}

export function readColumns(py: Python, { site: written, rows, holder, names, isBare }: Table): Map<string, Column> {
  const { heap, keys, solver } = py.linker;
  const site = written.sub(`rows for ${holder.id}`);
  const row = site.temporary("row");
  const columns = new Map<string, Column>();
  const values = names.map((name) => {
    const value = site.sub("column").temporary(name);
    const key = keys.internal(name);
    columns.set(name, { holder, key });
    site.writeShared(holder, key, value, false);
    // Values that are too many to keep apart must not make the code under test lose track of its own.
    solver.watch(value.cell, (object) => solver.add(heap.field(holder, key), isLost(object) ? UNKNOWN : object));
    return value;
  });

  const unpack = (sequence: Ref, object: HeapObject): void => {
    values.forEach((value, position) => {
      site.load(sequence, keys.position(position), value, object);
    });
  };
  const takeRow = (object: HeapObject): void => {
    if (typeOf(object)?.name === PARAMETER_SET) {
      const key = keys.internal(VALUES);
      const inner = site.temporary(VALUES);
      site.step(Step.load, row.slot, inner.slot, key);
      solver.watch(heap.view(object, key), (tuple) => {
        site.add(inner, tuple);
        unpack(inner, tuple);
      });
    } else if (isBare) site.copy(site.narrow(row, isVague(object) ? UNKNOWN : object), values[0]);
    else unpack(row, object);
  };
  const watchRows = (cell: number): void =>
    solver.watch(cell, (object) => {
      site.add(row, object);
      takeRow(object);
    });

  const iterated = { slot: row.slot, cell: solver.newCells() };
  solver.watch(rows.cell, (object) => {
    const isDisplay =
      object.kind === "data" && !object.untracked && [py.types.list, py.types.tuple].includes(object.type);
    if (site.first(NONE)) watchRows(iterated.cell);
    if (!isDisplay) return eachOf(py, site, rows, object, iterated);
    site.step(Step.load, rows.slot, row.slot, keys.anyElement);
    // Position by position, since a table has more rows than one value can tell apart.
    heap.watchFields(object, (key, cell) => {
      if (keys.overlap(key, keys.anyElement)) watchRows(cell);
    });
    return true;
  });
  return columns;
}

function isLost(object: HeapObject): boolean {
  return object === WIDENED || (object.kind === "data" && object.untracked);
}
