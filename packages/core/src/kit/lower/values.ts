import type { Node } from "web-tree-sitter";
import { DraftValue, type Operand } from "../../ir/draft.ts";
import type { FunctionBuilder } from "../../ir/function-builder.ts";
import { Access, CallForm, Literal, Op, SPREAD, type Span } from "../../ir/unit.ts";
import type { UnitBuilder } from "../../ir/unit-builder.ts";
import { Operation, PROTOTYPE, RECEIVER } from "../vocabulary.ts";
import type { Frame } from "./frame.ts";

export function spanOf({ startPosition: start, endPosition: end }: Node): Span {
  return { line: start.row + 1, column: start.column, endLine: end.row + 1, endColumn: end.column };
}

/** Stands for the elements of a list, among arguments, elements or results. */
export function spread(value: DraftValue): Operand {
  return { value, label: SPREAD };
}

export interface CallOptions {
  /** The call gives a list of all its results, and not only the first. */
  readonly allResults?: boolean;
}

/** The part of `Code` that emits single instructions. Each method takes the node that the instruction stands for. */
export abstract class ValueCode {
  /** @internal */
  protected abstract frame: Frame;

  /** @internal */
  constructor(
    /** The file's builder, for what `Code` has no method for. */
    readonly unit: UnitBuilder,
  ) {}

  /** The present function's builder, likewise. */
  get builder(): FunctionBuilder {
    return this.frame.builder;
  }

  literal(node: Node, value: string | number | boolean | null): DraftValue {
    return this.builder.constant({ literal: literalOf(value), text: String(value ?? "") }, spanOf(node));
  }

  /** A value that is computed from all the operands, unless the link rules know the operator. */
  operation(node: Node, operator: string, operands: readonly Operand[]): DraftValue {
    return this.builder.emit(Op.operation, spanOf(node), [...operands], operator);
  }

  /**
   * A new object of a modelled type, with elements from position 0 and with members. An element that is labelled
   * `SPREAD_KEYWORDS` stands for all the parts of another object, each under its own key.
   */
  object(
    node: Node,
    type: string,
    elements: readonly Operand[] = [],
    members: Iterable<readonly [name: string, value: DraftValue]> = [],
  ): DraftValue {
    const named = [...members].map(([name, value]) => ({ value, label: `.${name}` }));
    return this.builder.emit(Op.allocate, spanOf(node), [...elements, ...named], type);
  }

  /** A member by its name, or an element by its key. */
  load(node: Node, base: DraftValue, part: string | DraftValue): DraftValue {
    return this.access(Op.load, node, base, part, []);
  }

  store(node: Node, base: DraftValue, part: string | DraftValue, value: DraftValue): void {
    this.access(Op.store, node, base, part, [value]);
  }

  erase(node: Node, base: DraftValue, part: string | DraftValue): void {
    this.access(Op.erase, node, base, part, []);
  }

  /** What `object` lacks is from now on looked for in `prototype`. */
  inherit(node: Node, object: DraftValue, prototype: DraftValue): void {
    this.builder.emit(Op.store, spanOf(node), [object, prototype], PROTOTYPE, Access.internal);
  }

  /** Any one element, for a loop over them all. */
  each(node: Node, collection: DraftValue): DraftValue {
    return this.operation(node, Operation.each, [collection]);
  }

  /**
   * `name` is the callee as written, dotted, by which `arg:` and `ret:` select the call. With a `receiver`, the callee
   * is called as a method of that: one loaded from a base class, say.
   */
  call(
    node: Node,
    name: string,
    callee: DraftValue,
    args: readonly Operand[],
    options: CallOptions & { readonly receiver?: DraftValue } = {},
  ): DraftValue {
    const all = options.receiver ? [...args, { value: options.receiver, label: RECEIVER }] : args;
    return this.anyCall(node, name, CallForm.direct, callee, all, options);
  }

  /** The last segment of `name` is the method. */
  callMethod(
    node: Node,
    name: string,
    receiver: DraftValue,
    args: readonly Operand[],
    options?: CallOptions,
  ): DraftValue {
    return this.anyCall(node, name, CallForm.method, receiver, args, options);
  }

  /** A module by its dotted name, or one `member` of it. A relative name starts `level` folders up, from 1 for the file's own. */
  import(node: Node, module: string, { member, level = 0 }: { member?: string; level?: number } = {}): DraftValue {
    const index = this.unit.imports.push({ module, level, ...(member !== undefined && { member }) }) - 1;
    return this.builder.emit(Op.import, spanOf(node), [], "", index);
  }

  private access(op: Op, node: Node, base: DraftValue, part: string | DraftValue, rest: DraftValue[]): DraftValue {
    return part instanceof DraftValue
      ? this.builder.emit(op, spanOf(node), [base, part, ...rest], "", Access.element)
      : this.builder.emit(op, spanOf(node), [base, ...rest], part, Access.member);
  }

  private anyCall(
    node: Node,
    name: string,
    form: CallForm,
    target: DraftValue,
    args: readonly Operand[],
    { allResults }: CallOptions = {},
  ): DraftValue {
    return this.builder.emit(Op.call, spanOf(node), [allResults ? spread(target) : target, ...args], name, form);
  }
}

function literalOf(value: string | number | boolean | null): Literal {
  if (typeof value === "number") return Number.isSafeInteger(value) ? Literal.integer : Literal.float;
  return value === null ? Literal.null : typeof value === "string" ? Literal.string : Literal.boolean;
}
