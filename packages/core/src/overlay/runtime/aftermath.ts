/**
 * What a missed call leaves behind: its changes to its arguments, and what it throws.
 *
 * The static graph has no state for a change that it did not expect. So one is added, and each later use of the value is
 * copied to start from it, which keeps the earlier uses clean. Where the change or the exception leaves the caller by an
 * exit that it lacked, it goes on along the calls that tests made.
 */
import { lastSegment } from "../../api/places.ts";
import { EDGE_OP_NAMES, NODE_KINDS, NODE_ROLES } from "../../graph/tables.ts";
import type { Transfer } from "../../graph/transfer.ts";
import { Access, NONE, Op, type Value } from "../../ir/unit.ts";
import type { Key } from "../../link/keys.ts";
import { addTo } from "../../support/groups.ts";
import type { Passing } from "./binding.ts";
import { Exit, type FunctionStates } from "./function-states.ts";
import type { Edge, Style, Wiring } from "./wiring.ts";

export interface MadeCall {
  readonly caller: FunctionStates;
  readonly instruction: Value;
  readonly callee: FunctionStates;
  readonly style: Style;
  readonly passings: readonly Passing[];
  /** The instruction's value is the callee's first parameter. */
  readonly constructs: boolean;
}

/** How many loads back a change is shown: `f(a.b.c)` changes `a.b` and `a` too. */
const MOST_HOLDERS = 4;
const PASS = EDGE_OP_NAMES.indexOf("pass");

export class Aftermath {
  private readonly calls = new Map<number, MadeCall>();
  /** Exits to follow out of calls. It grows as it is worked through. */
  private readonly work: [call: MadeCall, exit: number][] = [];
  private readonly linksByCallee = new Map<number, number[]>();

  constructor(private readonly wiring: Wiring) {}

  add(call: MadeCall): void {
    this.calls.set(call.style.link, call);
    const { callee } = call;
    for (let exit: number = Exit.thrown; exit < Exit.firstEffect + callee.body.info.parameters.length; exit++)
      if (callee.find("exit", exit) !== NONE) this.work.push([call, exit]);
  }

  finish(seen: Iterable<number>): void {
    if (this.work.length === 0) return;
    for (const link of seen) addTo(this.linksByCallee, this.wiring.extension.links.at(link).callee, link);
    for (const [call, exit] of this.work) {
      if (exit === Exit.thrown) this.throwFrom(call);
      else this.changeBy(call, exit - Exit.firstEffect);
    }
  }

  private throwFrom({ caller, instruction, callee, style }: MadeCall): void {
    const catcher = caller.body.catcher(caller.body.blockOf(instruction));
    const to = catcher < 0 ? this.exitOf(caller, Exit.thrown, instruction) : caller.find("value", catcher);
    this.wiring.edge(callee.find("exit", Exit.thrown), to, "throw", {}, style);
  }

  private changeBy(call: MadeCall, parameter: number): void {
    const { caller, instruction, callee, style, passings, constructs } = call;
    const effect = callee.find("exit", Exit.firstEffect + parameter);
    if (constructs && parameter === 0) this.wiring.edge(effect, caller.find("value", instruction), "mutate", {}, style);
    for (const { given, transfer } of passings.filter((passing) => passing.parameter === parameter)) {
      if (given.value === NONE || transfer.derive) continue;
      const back: Transfer = transfer.window === undefined ? { pop: transfer.push } : { window: transfer.window };
      for (const [value, path] of this.holders(caller, given.value, transfer.pop ?? []))
        this.show(call, effect, value, { ...back, push: path });
    }
  }

  /** The values in which a change to one shows, each with the path to it: its other names, and what it was loaded from. */
  private holders(states: FunctionStates, changed: Value, path: readonly Key[]): Map<Value, readonly Key[]> {
    const { body } = states;
    const { keys } = this.wiring.extension;
    const found = new Map([[changed, path]]);
    const add = (value: Value, within: readonly Key[]): void => {
      if (value !== NONE && !found.has(value) && within.length <= path.length + MOST_HOLDERS) found.set(value, within);
    };
    for (const [value, within] of found) {
      const op = body.op(value);
      if (op === Op.copy || op === Op.phi)
        for (let at = 0; at < body.operandCount(value); at++) add(states.operand(value, at), within);
      if (op === Op.load && body.detail(value) !== Access.internal) {
        const key =
          body.detail(value) === Access.member ? keys.member(body.text(value)) : this.elementOf(states, value);
        add(states.operand(value, 0), [key, ...within]);
      }
      for (let other = value + 1; other < body.size; other++)
        if (body.op(other) === Op.copy && states.operand(other, 0) === value) add(other, within);
    }
    return found;
  }

  /** The key that the static graph gives a load. */
  private elementOf(states: FunctionStates, load: Value): Key {
    const { transfers, keys } = this.wiring.extension;
    const edges = this.wiring.staticEdgesTo(states.find("value", load));
    const popped = new Set(edges.flatMap(({ transfer }) => transfers.all[transfer].pop ?? []));
    return popped.size === 1 ? keys.strict([...popped][0]) : keys.anyElement;
  }

  private show(call: MadeCall, effect: number, value: Value, transfer: Transfer): void {
    const { wiring } = this;
    const { caller, instruction, style } = call;
    if (value > instruction) return;
    const op = caller.body.op(value);
    if (op === Op.parameter)
      wiring.edge(effect, this.exitOf(caller, Exit.firstEffect + value, value), "mutate", transfer, style);
    const isShared = ({ from }: Edge): boolean => wiring.extension.nodes.at(from).function === NONE;
    const shared = op === Op.readName ? wiring.staticEdgesTo(caller.find("value", value)).filter(isShared) : [];
    const changed = this.changedState(call, value, shared.length > 0);
    wiring.edge(effect, changed, "mutate", transfer, style);
    for (const { from } of shared) wiring.edge(changed, from, "mutate", { partsOnly: true }, { ...style, link: NONE });
  }

  /** The state in which a call leaves a value, or `NONE` if nothing would read it. */
  private changedState({ caller, instruction, style }: MadeCall, value: Value, isNeeded: boolean): number {
    const { wiring } = this;
    const { nodes, tables } = wiring.extension;
    const known = caller.find("changed", instruction, value);
    if (known !== NONE) return known;
    const before = caller.before(value, instruction);
    const later = before
      .flatMap((node) => wiring.edgesFrom(node))
      .filter((edge) => {
        const at = this.instructionOf(caller, edge);
        return at !== NONE && caller.follows(at, instruction, value);
      });
    const first = caller.find("value", value);
    if (first === NONE || (later.length === 0 && !isNeeded)) return NONE;
    const { kind, name } = nodes.at(first);
    const own = NODE_KINDS[kind] === "parameter" ? "local" : NODE_KINDS[kind];
    const changed = caller.add("changed", instruction, value, own, tables.strings[name], style.span, first);
    for (const node of before)
      wiring.edge(node, changed, "keep", {}, { ...style, label: 0, confidence: 0, link: NONE });
    for (const edge of later) wiring.add({ ...edge, from: changed });
    return changed;
  }

  /** The instruction that reads the start of an edge. */
  private instructionOf(states: FunctionStates, { to, span }: Edge): Value {
    const { role, anchor } = this.wiring.extension.nodes.at(to);
    return NODE_ROLES[role] === "argument" ? anchor : states.instructionAt(span);
  }

  /** Makes it if the function lacks it, at the place of an instruction. */
  private exitOf(states: FunctionStates, exit: number, place: Value): number {
    const known = states.find("exit", exit);
    if (known !== NONE) return known;
    for (const link of this.linksByCallee.get(states.row) ?? []) {
      const call = this.calls.get(link) ?? this.staticCall(link, states);
      if (call) this.work.push([call, exit]);
    }
    const span = states.spanOf(place);
    if (exit === Exit.thrown) return states.add("exit", exit, 0, "exception", "<thrown>", span);
    const name = `<changes to ${states.body.info.parameters[place].name.replace(/[<>]/g, "")}>`;
    return states.add("exit", exit, 0, "effect", name, span, states.find("value", place));
  }

  /** Reads a call of the static graph back from its edges. */
  private staticCall(link: number, callee: FunctionStates): MadeCall | undefined {
    const { wiring } = this;
    const { links, nodes, tables } = wiring.extension;
    const { caller: row, span, confidence, result } = links.at(link);
    const caller = wiring.statesOf(row);
    const instruction = caller?.isPlaced ? caller.instructionAt(span) : NONE;
    if (!caller || instruction === NONE) return undefined;
    const passings = callee.body.info.parameters.flatMap((_, parameter) =>
      wiring
        .staticEdgesTo(callee.find("value", parameter))
        .filter((edge) => edge.link === link && edge.op === PASS)
        .map(({ from }): Passing => {
          const { role, anchor, part } = nodes.at(from);
          const values = { value: anchor, changed: part, merged: part, argument: caller.operand(instruction, part) };
          const value: Value = Reflect.get(values, NODE_ROLES[role]) ?? NONE;
          return { given: { label: "", value, nodes: [from] }, parameter, transfer: {} };
        }),
    );
    const label = wiring.extension.string(lastSegment(tables.functions[callee.row].name));
    const style = { label, span, guard: caller.guardOf(instruction), confidence, link };
    const constructs = result === NONE && !passings.some(({ parameter }) => parameter === 0);
    return { caller, instruction, callee, style, passings, constructs };
  }
}
