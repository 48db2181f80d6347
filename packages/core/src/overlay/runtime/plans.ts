/** Works out what one instruction passed to a function that it was seen to call. */
import { lastSegment } from "../../api/places.ts";
import { type Confidence, OBJECT_KINDS, type ObjectKind } from "../../graph/tables.ts";
import { Access, CallForm, type FunctionInfo, NONE, Op, type Value } from "../../ir/unit.ts";
import { bisect } from "../../support/bisect.ts";
import { listAt } from "../../support/lists.ts";
import type { Extension } from "../extension.ts";
import { bind, type Given, nativeParameters, type Passing } from "./binding.ts";
import type { FunctionStates } from "./function-states.ts";
import type { CallConventions } from "./language.ts";

export interface Callee {
  readonly row: number;
  /** Its own name alone. */
  readonly name: string;
  readonly info: FunctionInfo;
  readonly isNative: boolean;
}

export interface Plan {
  readonly passings: readonly Passing[];
  /** What becomes of the callee's result. With `constructs`, the instruction's value is the first parameter instead. */
  readonly result: "returned" | "derived" | "constructs" | "unused";
  readonly confidence: Confidence;
}

const NOTHING: Given = { label: "", value: NONE, nodes: [] };

export class Planner {
  private readonly written: readonly Given[];
  private readonly isMethod: boolean;
  /** The call names the callee, so it went there directly. */
  private readonly isNamed: boolean;

  constructor(
    private readonly extension: Extension,
    private readonly conventions: CallConventions,
    private readonly caller: FunctionStates,
    private readonly instruction: Value,
    private readonly callee: Callee,
  ) {
    const { body } = caller;
    const isCall = body.op(instruction) === Op.call;
    this.isMethod = isCall && body.detail(instruction) === CallForm.method;
    this.isNamed = lastSegment(body.text(instruction)) === callee.name;
    this.written = Array.from({ length: isCall ? body.operandCount(instruction) - 1 : 0 }, (_, index) => ({
      label: body.label(instruction, index + 1),
      value: caller.operand(instruction, index + 1),
      nodes: [caller.find("argument", instruction, index + 1)].filter((node) => node !== NONE),
    }));
  }

  /** For an instruction that is no call. */
  implicit(): Plan | undefined {
    const { caller, instruction, callee } = this;
    const operands = this.conventions.implicitOperands(caller.body, instruction, callee.name);
    if (!operands && this.conventions.isSpecial(callee.name)) return undefined;
    const positions = operands ?? Array.from({ length: caller.body.operandCount(instruction) }, (_, at) => at);
    const given = positions.map((position) => this.given(caller.operand(instruction, position)));
    // The language fills the parameters that have no operand.
    const parameters = callee.info.parameters.map((one) => (operands ? { ...one, hasDefault: true } : one));
    const passings = bind(this.extension.keys, given, parameters);
    return passings && { passings, result: "returned", confidence: operands ? "exact" : "inferred" };
  }

  /** For what runs on the way to the method that a call names. */
  finding(): Plan | undefined {
    const owner = this.given(this.caller.operand(this.instruction, 0));
    return { passings: [{ given: owner, parameter: 0, transfer: {} }], result: "unused", confidence: "inferred" };
  }

  /** The call's own arguments, if they fit. `isIndirect` says that outside code lay between, as a mock or a wrapper does. */
  direct(isIndirect: boolean): Plan | undefined {
    const { callee, conventions } = this;
    if (callee.isNative) return this.native();
    // Outside code that is handed the callee passes on at most the arguments after it.
    const handed = this.written.findLastIndex((given) => this.isCallee(given));
    const written = this.written.slice(isIndirect || !this.isNamed ? handed + 1 : 0);
    const constructs = callee.name === conventions.initialiser && !this.isNamed;
    const bound = [constructs ? NOTHING : this.receiver(), ...written];
    const expectsReceiver = constructs || (callee.info.receiver !== undefined && !this.isOnClass());
    const [likely, other] = (expectsReceiver ? [bound, written] : [written, bound]).map((given) =>
      bind(this.extension.keys, given, callee.info.parameters),
    );
    const passings = likely ?? (constructs ? undefined : other);
    if (!passings) return undefined;
    const isHanded = written.length < this.written.length;
    return {
      passings: [...passings, ...this.closure()],
      result: constructs ? "constructs" : isHanded ? "derived" : "returned",
      confidence: isHanded || isIndirect || !likely ? "inferred" : "exact",
    };
  }

  /** Outside code may make a callback's arguments of anything that it was given, and its own result of the callback's. */
  guess(): Plan {
    const sources = [this.given(this.caller.operand(this.instruction, 0)), ...this.written].filter(
      (given) => !this.isCallee(given),
    );
    const passings = this.callee.info.parameters.flatMap(({ kind }, parameter) =>
      kind === "closure" ? [] : sources.map((given) => ({ given, parameter, transfer: { derive: true } })),
    );
    return { passings, result: "derived", confidence: "guessed" };
  }

  private native(): Plan | undefined {
    const { written } = this;
    const parameters = nativeParameters(this.callee.info.parameters.length);
    const passings = bind(this.extension.keys, [this.receiver(), ...written], parameters);
    // One that takes a single argument gets it as it is, which its parameters do not show.
    const isSole = parameters.length === 2 && written.length === 1 && written[0].label === "";
    const sole = isSole ? [{ given: written[0], parameter: 1, transfer: {} }] : [];
    return passings && { passings: [...passings, ...sole], result: "returned", confidence: "inferred" };
  }

  private receiver(): Given {
    const { caller, instruction, conventions, callee } = this;
    const { keys } = this.extension;
    const { body } = caller;
    const first = caller.operand(instruction, 0);
    const isCalledItself = callee.name === conventions.callMethod;
    const inside = isCalledItself ? [] : [keys.internal(conventions.boundReceiver)];
    if (this.isMethod) {
      // Under another name it is a method of the receiver's class, or else one that a field holds.
      const isOwn = this.isNamed || (!isCalledItself && this.mayBeOwner(first));
      return this.given(first, isOwn ? undefined : [keys.member(lastSegment(body.text(instruction))), ...inside]);
    }
    const origin = body.origin(first);
    const owner = isCalledItself ? NONE : conventions.ownerOfMember(body, origin);
    const isField = body.op(origin) === Op.load && body.detail(origin) === Access.member;
    const isOwn = owner !== NONE && (!isField || body.text(origin) === callee.name);
    const position = Array.from({ length: body.operandCount(origin) }, (_, at) => body.operand(origin, at)).indexOf(
      owner,
    );
    if (isOwn) return this.given(caller.operand(origin, position));
    return this.given(first, isCalledItself ? undefined : inside);
  }

  /** Whether a value may be an instance of the class that defines the callee. */
  private mayBeOwner(value: Value): boolean {
    const { objects, classes, functions } = this.extension.tables;
    const { owner } = functions[this.callee.row];
    const known = this.objectsOf(this.given(value)).filter((row) => objects.class[row] !== NONE);
    return (
      owner === NONE || known.length === 0 || known.some((row) => classes[objects.class[row]].order.includes(owner))
    );
  }

  private isOnClass(): boolean {
    const { objects } = this.extension.tables;
    const rows = this.objectsOf(this.given(this.caller.operand(this.instruction, 0)));
    const isClass = (row: number) =>
      (["class", "some-class"] as ObjectKind[]).includes(OBJECT_KINDS[objects.kind[row]]);
    return this.isMethod && this.callee.info.receiver === "instance" && rows.length > 0 && rows.every(isClass);
  }

  private isCallee(given: Given): boolean {
    const { objects } = this.extension.tables;
    return this.objectsOf(given).some(
      (row) => OBJECT_KINDS[objects.kind[row]] !== "allocated" && objects.function[row] === this.callee.row,
    );
  }

  /** Rows of `objects`. */
  private objectsOf({ nodes }: Given): number[] {
    const { descriptions, objectSets, objects } = this.extension.tables;
    const ids = nodes.flatMap((node) =>
      listAt(objectSets, descriptions.objects[this.extension.nodes.at(node).description]),
    );
    return ids.map((id) => bisect(0, objects.count, (row) => objects.id[row] < id));
  }

  private closure(): Passing[] {
    const parameter = this.callee.info.parameters.findIndex(({ kind }) => kind === "closure");
    const given = this.given(this.caller.operand(this.instruction, 0));
    return parameter < 0 || this.isMethod ? [] : [{ given, parameter, transfer: {} }];
  }

  private given(value: Value, part?: Given["part"]): Given {
    return { label: "", value, nodes: this.caller.before(value, this.instruction), part };
  }
}
