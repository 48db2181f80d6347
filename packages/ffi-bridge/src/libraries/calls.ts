/** What ctypes and cffi do around the call of a C function. */
import {
  type Arguments,
  type ClassObject,
  type HeapObject,
  inherits,
  NONE,
  NOTHING,
  Op,
  Phase,
  type Ref,
  type Routine,
  type Site,
  setLength,
  UNKNOWN,
} from "@dtg/core/kit";
import { callValue, pythonOf } from "@dtg/lang-python";
import { callInOrder } from "../host/in-order.ts";
import { whenFieldsKnown } from "./data.ts";
import { Types } from "./models.ts";

export function callSymbol(
  site: Site,
  symbol: HeapObject,
  routines: readonly Routine[],
  args: Arguments,
  result: Ref | undefined,
): void {
  const { heap, keys, solver } = site.linker;
  const py = pythonOf(site.linker);
  const positional = args.positional.map((value, at) => converted(site.sub(`argument ${at}`), value, routines[0], at));
  const returned = site.temporary("result");
  callInOrder(site, routines, { ...args, positional }, returned);
  const checks = heap.field(symbol, keys.member("errcheck"));
  site.watch({ slot: NONE, cell: checks }, (check) => {
    const own = site.sub("errcheck");
    if (check === NOTHING || !own.first(0)) return;
    const given = own.temporary("arguments");
    const tuple = own.make(given, py.types.tuple);
    args.positional.forEach((value, at) => {
      own.store(tuple, keys.position(at), value);
    });
    setLength(own, tuple, args.positional.length);
    callValue(py, own, { slot: NONE, cell: checks }, { positional: [returned, own.unknown, given] }, result);
  });
  if (!result) return;
  // The result is what the check makes of it, and whether there is a check is known only at the end.
  solver.include(returned.cell, result.cell);
  site.linker.later(Phase.final, () => {
    const isChecked = solver.objects(checks).some(({ kind }) => kind === "function" || kind === "bound");
    if (!isChecked) site.copy({ slot: returned.slot, cell: NONE }, result);
  });
}

/** The argument as the C function sees it. */
function converted(site: Site, value: Ref, routine: Routine, position: number): Ref {
  const { library } = pythonOf(site.linker);
  const { body } = routine;
  if (value.constant || position >= body.size || body.op(position) !== Op.parameter) return value;
  const type = body.staticType(position);
  if (type?.kind === "scalar") return value;
  const takesVariable = /\*[^*]*\*|\*.*\[/.test(type?.text ?? "");
  if (takesVariable) return value;
  const passed = site.temporary("argument");
  const { keys } = site.linker;
  const record = type?.record;
  site.watch(value, (object) => {
    const is = (name: string): boolean => object.kind === "data" && inherits(object.type, library.type(name));
    if (is(Types.pointer)) site.load(value, keys.position(0), passed, object);
    // `byref` leaves no trace, so unless C wants a struct, the variable is passed along with the pointer in it.
    if (record !== undefined && is(Types.pointer)) return;
    // To C, a pointer to a struct is any struct of the array.
    if (record !== undefined && (is(Types.array) || is(Types.cffiArray)))
      site.load(value, keys.anyElement, passed, object);
    else site.copy(site.narrow(value, object === NOTHING ? UNKNOWN : object), passed);
    if (record !== undefined && object.kind === "data" && is(Types.struct))
      matchFields(site, passed, object.type, routine, record);
  });
  return passed;
}

/** Fields meet by position, so Python may call them something else. */
function matchFields(site: Site, value: Ref, type: ClassObject, { body }: Routine, record: number): void {
  const { keys } = site.linker;
  const { fields } = body.unit.classes[record];
  whenFieldsKnown(site.linker, type, (names) => {
    names.slice(0, fields.length).forEach((name, at) => {
      const inC = fields[at].overlays ?? fields[at].name;
      if (inC === name) return;
      for (const [from, to] of [
        [name, inC],
        [inC, name],
      ]) {
        const field = site.temporary(from);
        site.load(value, keys.member(from), field);
        site.store(value, keys.member(to), field);
      }
    });
  });
}
