import type { Body } from "../../ir/body.ts";
import type { Unit, Value } from "../../ir/unit.ts";

/** How the traced language makes calls. */
export interface CallConventions {
  readonly language: string;
  /** The method that fills a new object. */
  readonly initialiser: string;
  /** The method that runs when an object is called. */
  readonly callMethod: string;
  /** The internal slot in which a bound method holds its receiver. */
  readonly boundReceiver: string;
  /** The methods that may run to find the method that a call names. The owner goes to their first parameters. */
  readonly memberFinders: readonly string[];
  /** Whether the language itself calls a method of that name, on the arguments of built-in functions. */
  isSpecial(name: string): boolean;
  /** If an instruction that is no call may run a function of that name: by parameter, the operand that it gets. */
  implicitOperands(body: Body, instruction: Value, callee: string): readonly number[] | undefined;
  /** The object from which a value was read as a member, or `NONE`. */
  ownerOfMember(body: Body, value: Value): Value;
}

/** The tables do not say what a call's receiver is, or how a parameter binds, so a missed call needs the code. */
export interface TracedCode {
  readonly conventions: CallConventions;
  unitOf(path: string): Unit | undefined;
}
