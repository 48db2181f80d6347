import type { Node } from "web-tree-sitter";
import { type Condition, type DraftBlock, type DraftValue, operandValue } from "../../ir/draft.ts";
import { memo } from "../../support/groups.ts";
import { Operation } from "../vocabulary.ts";
import type { Scope } from "./frame.ts";
import { NameCode } from "./names.ts";
import { spanOf } from "./values.ts";

/** A guard is read by people, and stands on every edge beneath it. */
const LONGEST_GUARD = 120;

/** The part of `Code` that knows control flow. Each callback lowers its code in a scope of its own. */
export abstract class ControlCode extends NameCode {
  /** Says that a statement starts here. Only the questions about control flow and dead code need it. */
  statement(node: Node): void {
    this.builder.statement("plain", spanOf(node));
  }

  /** `node` is the condition. With no `test`, either arm may run. */
  if(node: Node, test: DraftValue | undefined, whenTrue: () => void, whenFalse?: () => void): void {
    const { builder } = this;
    const span = spanOf(node);
    const [first, second, after] = [builder.block(span), builder.block(span), builder.block(span)];
    this.branch(node, test, first, second);
    this.scope(whenTrue);
    builder.jump(after);
    builder.enter(second);
    if (test) builder.assume(conditionOf(node, test, false));
    if (whenFalse) this.scope(whenFalse);
    builder.enter(after);
  }

  /** An `if` that gives a value: a conditional expression, or a short-circuit operator. */
  choose(
    node: Node,
    test: DraftValue | undefined,
    whenTrue: () => DraftValue,
    whenFalse: () => DraftValue,
  ): DraftValue {
    const { builder } = this;
    const result = builder.temporary();
    this.if(
      node,
      test,
      () => builder.write(result, whenTrue()),
      () => builder.write(result, whenFalse()),
    );
    return builder.read(result);
  }

  /** Repeats `body` and then `step`, to which `continue` leads, until something breaks out. */
  loop(node: Node, body: () => void, step?: () => void): void {
    const { builder, loops } = this.frame;
    const span = spanOf(node);
    const [next, after] = [builder.block(span), builder.block(span)];
    const head = builder.enterLoop(span);
    builder.statement("loop", span);
    loops.push({ next, after });
    this.scope(() => {
      body();
      builder.enter(next);
      step?.();
    });
    loops.pop();
    builder.jump(head);
    builder.seal(head);
    builder.explain(after, { reason: "endless-loop", span });
    builder.enter(after);
  }

  /** Leaves the loop unless the condition `node` holds. With no `test`, it may or may not. */
  breakUnless(node: Node, test?: DraftValue): void {
    const loop = this.enclosingLoop(node);
    if (loop) this.branch(node, test, this.builder.block(spanOf(node)), loop.after);
  }

  break(node: Node): void {
    this.jump(node, "break", this.enclosingLoop(node)?.after);
  }

  continue(node: Node): void {
    this.jump(node, "continue", this.enclosingLoop(node)?.next);
  }

  /** A `goto` reaches it from earlier code of its function, and from the rest of its scope. */
  label(node: Node, name = node.text): void {
    const { builder, labelsAhead } = this.frame;
    const block = labelsAhead.get(name) ?? builder.block(spanOf(node));
    labelsAhead.delete(name);
    const twin = this.current.labels.get(name);
    if (twin) builder.seal(twin);
    this.current.labels.set(name, block);
    builder.enterLabel(block);
    builder.statement("label", spanOf(node));
  }

  goto(node: Node, name: string): void {
    const { builder, labelsAhead, outerScope } = this.frame;
    let scope: Scope | undefined = this.current;
    while (scope && scope !== outerScope && !scope.labels.has(name)) scope = scope.parent;
    const behind = scope === outerScope ? undefined : scope?.labels.get(name);
    this.jump(node, "goto", behind ?? memo(labelsAhead, name, () => builder.block(spanOf(node))));
  }

  throw(node: Node, value: DraftValue): void {
    this.builder.statement("raise", spanOf(node));
    this.builder.throw(value, spanOf(node));
  }

  /** `handler` is given whatever `body` throws. */
  try(node: Node, body: () => void, handler: (thrown: DraftValue) => void): void {
    const { builder } = this;
    const outer = builder.catcher;
    const [catcher, after] = [builder.block(spanOf(node)), builder.block(spanOf(node))];
    builder.setCatcher(catcher);
    this.scope(body);
    builder.jump(after);
    builder.setCatcher(outer);
    const thrown = this.operation(node, Operation.caught, [builder.enterHandler(catcher)]);
    this.scope(() => handler(thrown));
    builder.enter(after);
  }

  /** Goes on in the first of the two blocks. */
  private branch(node: Node, test: DraftValue | undefined, whenTrue: DraftBlock, whenFalse: DraftBlock): void {
    const { builder } = this;
    if (test) builder.branch(test, whenTrue, whenFalse, spanOf(node));
    else builder.fork([whenTrue, whenFalse]);
    builder.enter(whenTrue);
    if (test) builder.assume(conditionOf(node, test, true));
  }

  private jump(node: Node, kind: "break" | "continue" | "goto", target: DraftBlock | undefined): void {
    if (!target) return;
    this.builder.statement(kind, spanOf(node));
    this.builder.jump(target);
  }

  private enclosingLoop(node: Node): (typeof this.frame.loops)[number] | undefined {
    const loop = this.frame.loops.at(-1);
    if (!loop) this.unit.report("error", "syntax-error", "there is no loop to leave here", spanOf(node));
    return loop;
  }
}

function conditionOf(node: Node, test: DraftValue, holds: boolean): Condition {
  const written = node.text.replace(/\s+/g, " ");
  const text = written.length > LONGEST_GUARD ? `${written.slice(0, LONGEST_GUARD - 1)}…` : written;
  const seen = new Set([operandValue(test)]);
  for (const value of seen) if (!value.variable) for (const operand of value.operands) seen.add(operandValue(operand));
  const opposite = /^(?:not |!)([\w.]+)$/.exec(text)?.[1] ?? `not (${text})`;
  return { text: holds ? text : opposite, subjects: [...seen].filter(({ variable }) => variable) };
}
