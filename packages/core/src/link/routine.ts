import { Body } from "../ir/body.ts";
import type { Constant, Unit, Value } from "../ir/unit.ts";
import { findForwardedLoads } from "./forwarding.ts";
import type { Cell, ClassObject, FunctionObject } from "./objects.ts";
import type { Liveness } from "./reachability.ts";
import type { LinkRules } from "./rules.ts";

/**
 * Something that holds a value within a function, in all of its instances alike. In order: its instructions, their
 * operands, its result, what it throws, and the temporaries that link rules add.
 */
export type Slot = number;

/** A function of the program. */
export class Routine {
  readonly body: Body;
  readonly instances: Instance[] = [];
  /** @internal The instance that serves every caller without one of its own. */
  shared?: Instance;
  /** Code outside the project may call it. */
  open = false;
  /** @internal The parameters whose values are known although it is open. */
  supplied?: ReadonlySet<number>;
  /** The values that it has been made into. */
  readonly objects: FunctionObject[] = [];
  /** The classes of which it is a member. */
  readonly owners: ClassObject[] = [];
  /** @internal For each temporary, the instruction that it belongs to and what to call it. */
  readonly temporaries: { readonly instruction: Value; readonly label: string }[] = [];
  /** @internal By value and instruction, what link rules say of the state that the instruction leaves. */
  constraints?: Map<string, Set<string>>;
  private deferred?: boolean;
  private forwardedLoads?: ReadonlyMap<Value, Value>;

  /** @internal */
  constructor(
    readonly id: number,
    /** Indexes the program's files. */
    readonly file: number,
    /** The place of its first instruction among all those of the program. */
    readonly firstPlace: number,
    unit: Unit,
    index: number,
    /** Qualified. */
    readonly name: string,
    readonly rules: LinkRules,
  ) {
    this.body = new Body(unit, index);
  }

  /** For loads that can only see one store, that store. */
  get forwarded(): ReadonlyMap<Value, Value> {
    this.forwardedLoads ??= findForwardedLoads(this.body);
    return this.forwardedLoads;
  }

  /** @internal Whether calling it only sets it up, to run at some later time or never. */
  get runsLater(): boolean {
    this.deferred ??= this.rules.runsLater(this);
    return this.deferred;
  }

  /** The hidden parameter that carries captured variables, or -1. */
  get closureParameter(): number {
    const { parameters } = this.body.info;
    return parameters.at(-1)?.kind === "closure" ? parameters.length - 1 : -1;
  }

  /** @internal */
  get resultSlot(): Slot {
    return this.body.size + this.body.operandTotal;
  }

  /** @internal */
  get thrownSlot(): Slot {
    return this.resultSlot + 1;
  }

  /** @internal */
  get firstTemporary(): Slot {
    return this.resultSlot + 2;
  }

  operandSlot(instruction: Value, position: number): Slot {
    return this.body.size + this.body.operandIndex(instruction, position);
  }

  /** The slot itself, or for an operand the value that it reads. */
  holder(slot: Slot): Slot {
    const { size } = this.body;
    return slot >= size && slot < this.resultSlot ? this.body.operandAt(slot - size) : slot;
  }

  /** Where what an instruction throws goes. */
  throwTarget(instruction: Value): Slot {
    const catcher = this.body.catcher(this.body.blockOf(instruction));
    return catcher < 0 ? this.thrownSlot : catcher;
  }
}

/** A function as analysed in one context. */
export interface Instance {
  readonly id: number;
  readonly routine: Routine;
  /** Its position among its routine's instances. */
  readonly index: number;
  /** One cell for each instruction, then one for the result. */
  readonly firstCell: Cell;
  /** By the number of the temporary. */
  temporaryCells?: Cell[];
  /** The instance whose call it was made for. */
  readonly caller?: Instance;
  readonly depth: number;
  /** It is top-level code, or was made for a chain of calls from there. */
  readonly setsUp: boolean;
  /** @internal It was made for one of the values that a framework supplies, so what that value picks must stay apart too. */
  isVariant: boolean;
  /** What its context fixes, if that is anything. */
  readonly liveness?: Liveness;
}

export function resultCell(instance: Instance): Cell {
  return instance.firstCell + instance.routine.body.size;
}

export function constantIn(instance: Instance, value: Value): Constant | undefined {
  const { body } = instance.routine;
  return instance.liveness?.constants[body.origin(value)] ?? body.constant(value);
}
