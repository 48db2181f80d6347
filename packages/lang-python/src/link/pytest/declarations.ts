/** What pytest's decorators say of the definitions under them. They are noted here, and acted on when a test is set up. */
import {
  type Arguments,
  addTo,
  type Body,
  type ClassInfo,
  type FunctionInfo,
  type FunctionObject,
  type HeapObject,
  Literal,
  memo,
  NONE,
  Op,
  type Ref,
  type Routine,
  type Site,
  UNKNOWN,
  type Value,
} from "@dtg/core/kit";
import { type Python, stringOf } from "../python.ts";
import { makeParameterSet } from "./rows.ts";

const FIXTURE_DECORATORS = ["pytest.fixture", "pytest.yield_fixture", "pytest_asyncio.fixture"];
const MARKS = ["parametrize", "usefixtures"] as const;

/** A call that makes a decorator. */
export interface Written {
  readonly site: Site;
  readonly args: Arguments;
}

export interface Mark extends Written {
  readonly kind: (typeof MARKS)[number];
}

export interface Fixture {
  readonly callee: FunctionObject;
  /** Absent if it goes by the name that it is bound to. */
  readonly name?: string;
  readonly autouse: boolean;
  readonly params?: { readonly site: Site; readonly rows: Ref };
}

export type Definition = FunctionInfo | ClassInfo;

export class Declarations {
  readonly fixtures = new Map<Routine, Fixture>();
  private readonly applied = new Map<Definition, Mark[]>();
  private readonly marks = new Map<HeapObject, Mark>();
  /** By the cell of its instruction, which may be interpreted twice. */
  private readonly decorators = new Map<number, HeapObject>();

  constructor(private readonly py: Python) {
    const intercept = (name: string, run: (site: Site, args: Arguments, result: Ref) => void): void => {
      py.intercepted.set(
        name,
        py.library.native(name, (site, args, result) => result && run(site, args, result)),
      );
    };
    intercept("pytest.param", (site, args, result) => makeParameterSet(py, site, args, result));
    for (const name of FIXTURE_DECORATORS) {
      intercept(name, (site, args, result) => {
        const declare = (at: Site, target: Ref): void => this.declareFixture({ site, args }, at, target);
        if (args.positional.length === 0) this.decorator(name, site, result, declare);
        else decorate(site, args, result, declare);
      });
    }
    for (const kind of MARKS) {
      const name = `pytest.mark.${kind}`;
      intercept(name, (site, args, result) => {
        const mark = { kind, site, args };
        const decorator = this.decorator(name, site, result, (at) => this.applyMark(mark, at));
        if (!this.marks.has(decorator)) this.marks.set(decorator, mark);
      });
    }
  }

  get isEmpty(): boolean {
    return this.fixtures.size + this.marks.size === 0;
  }

  decoratorsOf(definition: Definition): readonly Mark[] {
    return this.applied.get(definition) ?? [];
  }

  /** The marks in the `pytestmark` of a class or a module. */
  assignedTo(holder: HeapObject): Mark[] {
    return itemsOf(this.py, heldBy(this.py, holder, "pytestmark")).flatMap((item) => this.marks.get(item) ?? []);
  }

  private decorator(name: string, site: Site, result: Ref, note: (site: Site, target: Ref) => void): HeapObject {
    const decorator = memo(this.decorators, site.cell, () =>
      this.py.library.native(name, (at, args, decorated) => decorate(at, args, decorated, note), true),
    );
    site.add(result, decorator);
    return decorator;
  }

  private applyMark(mark: Mark, site: Site): void {
    const value = definitionUnder(site.body, site.instruction);
    if (value === NONE) return;
    const definition = definitionAt(site.body, value);
    if (!this.decoratorsOf(definition).includes(mark)) addTo(this.applied, definition, mark);
  }

  private declareFixture(written: Written, site: Site, target: Ref): void {
    const { args } = written;
    const rows = argument(args, "params");
    const named = argument(args, "name");
    // The decorators in between are passed over, since one of outside code gives its result only after the tests are linked.
    const value = definitionUnder(site.body, site.instruction);
    site.watchCell(value === NONE ? target.cell : site.instance.firstCell + value, (callee) => {
      if (callee.kind !== "function" || this.fixtures.has(callee.routine)) return;
      this.fixtures.set(callee.routine, {
        callee,
        name: named && stringsIn(this.py, named)[0],
        autouse: isTrue(argument(args, "autouse")),
        params: rows && rows.constant?.literal !== Literal.null ? { site: written.site, rows } : undefined,
      });
    });
  }
}

function decorate(site: Site, args: Arguments, result: Ref | undefined, note: (site: Site, target: Ref) => void): void {
  const [target] = args.positional;
  if (target) note(site, target);
  if (result && target) site.copy(target, result);
  else if (result) site.add(result, UNKNOWN);
}

/** The `def` or `class` that a call decorates, or `NONE`. */
export function definitionUnder(body: Body, call: Value): Value {
  let value = call;
  while (body.op(value) === Op.call && body.operandCount(value) === 2) value = body.origin(body.operand(value, 1));
  return body.op(value) === Op.function || body.op(value) === Op.class ? value : NONE;
}

export function definitionAt(body: Body, value: Value): Definition {
  return (body.op(value) === Op.class ? body.unit.classes : body.unit.functions)[body.detail(value)];
}

export function argument({ positional, keywords }: Arguments, name: string, position?: number): Ref | undefined {
  return (position === undefined ? undefined : positional[position]) ?? keywords?.find(([key]) => key === name)?.[1];
}

export function isTrue(value: Ref | undefined): boolean {
  return value?.constant?.literal === Literal.boolean && value.constant.text === "true";
}

export function heldBy({ linker }: Python, holder: HeapObject, name: string): readonly HeapObject[] {
  const cell = linker.heap.writtenFields(holder)?.get(linker.keys.member(name));
  return cell === undefined ? [] : linker.solver.objects(cell);
}

/** The objects, with the elements of each sequence in its place. Those that have a position come first, in order. */
export function itemsOf({ linker }: Python, objects: readonly HeapObject[]): HeapObject[] {
  const { heap, keys, solver } = linker;
  return objects.flatMap((object) => {
    const fields = object.kind === "data" && object.type.shape === "sequence" && heap.writtenFields(object);
    if (!fields) return [object];
    const cells = new Set<number>();
    for (let at = 0; fields.get(keys.position(at)) !== undefined; at++)
      cells.add(heap.field(object, keys.position(at)));
    for (const key of fields.keys()) if (keys.overlap(key, keys.anyElement)) cells.add(heap.field(object, key));
    return [...cells].flatMap((cell) => solver.objects(cell));
  });
}

/** The constant strings that a value is, or holds as a sequence. */
export function stringsIn(py: Python, { constant, cell }: Ref): string[] {
  if (constant) return constant.literal === Literal.string ? [constant.text] : [];
  return itemsOf(py, py.linker.solver.objects(cell)).flatMap((item) => stringOf(item) ?? []);
}
