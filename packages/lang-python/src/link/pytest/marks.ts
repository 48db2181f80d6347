/** What the marks on a test, on its class and on its module ask for. */
import { type HeapObject, memo, type Routine } from "@dtg/core/kit";
import type { Python } from "../python.ts";
import { argument, type Declarations, type Fixture, isTrue, type Mark, stringsIn } from "./declarations.ts";
import { type Column, readColumns } from "./rows.ts";
import type { Scope } from "./scopes.ts";

export interface Marked {
  /** The fixtures that `usefixtures` names. */
  readonly used: readonly string[];
  /** Values that stand in the place of any fixture of their name. */
  readonly direct: ReadonlyMap<string, Column>;
  /** Values that go to the fixture of their name, as `request.param`. */
  readonly indirect: ReadonlyMap<string, Column>;
}

export const UNMARKED: Marked = { used: [], direct: new Map(), indirect: new Map() };

export class Marks {
  private readonly tables = new Map<HeapObject, Map<Mark | Fixture, ReadonlyMap<string, Column>>>();

  constructor(
    private readonly py: Python,
    private readonly declarations: Declarations,
  ) {}

  on(test: Routine, { type, module }: Scope): Marked {
    const { py, declarations } = this;
    const marked = { used: [] as string[], direct: new Map<string, Column>(), indirect: new Map<string, Column>() };
    const take = (holder: HeapObject, marks: readonly Mark[]): void => {
      for (const mark of marks) {
        if (mark.kind === "usefixtures") {
          marked.used.push(...mark.args.positional.flatMap((name) => stringsIn(py, name)));
          continue;
        }
        const indirect = argument(mark.args, "indirect", 2);
        const isIndirect = (name: string) => isTrue(indirect) || (indirect && stringsIn(py, indirect).includes(name));
        for (const [name, column] of this.columnsOf(mark, holder))
          (isIndirect(name) ? marked.indirect : marked.direct).set(name, column);
      }
    };
    take(module, declarations.assignedTo(module));
    for (const base of type?.order.toReversed() ?? []) {
      if (base.definition)
        take(base, [...declarations.assignedTo(base), ...declarations.decoratorsOf(base.definition.info)]);
    }
    if (test.objects.length > 0) take(test.objects[0], declarations.decoratorsOf(test.body.info));
    return marked;
  }

  /** The values in a fixture's own `params=`. */
  paramsOf(fixture: Fixture): Column | undefined {
    const { params, callee: holder } = fixture;
    const read = () => params && readColumns(this.py, { ...params, holder, names: ["param"], isBare: true });
    return this.once(holder, fixture, read).get("param");
  }

  private columnsOf(mark: Mark, holder: HeapObject): ReadonlyMap<string, Column> {
    return this.once(holder, mark, () => {
      const [written, rows] = [argument(mark.args, "argnames", 0), argument(mark.args, "argvalues", 1)];
      if (!written || !rows) return undefined;
      const { py } = this;
      const isText = py.linker.solver.objects(written.cell).every(({ kind }) => kind === "constant");
      const names = stringsIn(py, written).flatMap((text) => text.match(/[^\s,]+/g) ?? []);
      const isBare = names.length === 1 && (written.constant !== undefined || isText);
      return readColumns(py, { site: mark.site, rows, holder, names, isBare });
    });
  }

  private once(
    holder: HeapObject,
    source: Mark | Fixture,
    read: () => ReadonlyMap<string, Column> | undefined,
  ): ReadonlyMap<string, Column> {
    return memo(
      memo(this.tables, holder, () => new Map()),
      source,
      () => read() ?? new Map(),
    );
  }
}
