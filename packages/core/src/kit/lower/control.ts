import type { Node } from "web-tree-sitter";
import { type Condition, type DraftBlock, type DraftValue, operandValue } from "../../ir/draft.ts";
import { memo } from "../../support/groups.ts";
import { Operation } from "../vocabulary.ts";
import { type Exit, regionWithin, type Scope } from "./frame.ts";
import { NameCode } from "./names.ts";
import { spanOf } from "./values.ts";

/** A guard is read by people, and stands on every edge beneath it. */
const LONGEST_GUARD = 120;

export interface Arm {
  readonly node: Node;
  /** Whether the arm is taken. The one without a test is taken if no other is. */
  readonly test?: () => DraftValue;
  readonly body: () => void;
}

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
    const { builder } = this;
    const { targets } = this.frame.region;
    const span = spanOf(node);
    const [next, after] = [builder.block(span), builder.block(span)];
    const head = builder.enterLoop(span);
    builder.statement("loop", span);
    targets.push({ next, after });
    this.scope(() => {
      body();
      builder.enter(next);
      step?.();
    });
    targets.pop();
    builder.jump(head);
    builder.seal(head);
    builder.explain(after, { reason: "endless-loop", span });
    builder.enter(after);
  }

  /** Goes to the first arm whose test holds. An arm runs on into the next unless it breaks. All share one scope. */
  switch(node: Node, arms: readonly Arm[]): void {
    const { builder } = this;
    const { targets } = this.frame.region;
    const after = builder.block(spanOf(node));
    const entries = arms.map((arm) => builder.block(spanOf(arm.node)));
    arms.forEach(({ node: own, test }, at) => {
      if (test) this.if(own, test(), () => builder.jump(entries[at]));
    });
    builder.jump(entries[arms.findIndex(({ test }) => !test)] ?? after);
    targets.push({ after });
    this.scope(() => {
      for (const [at, { body }] of arms.entries()) {
        builder.enter(entries[at]);
        body();
      }
    });
    targets.pop();
    builder.enter(after);
  }

  /** Breaks unless the condition `node` holds. With no `test`, it may or may not. */
  breakUnless(node: Node, test?: DraftValue): void {
    const { builder } = this;
    const target = this.frame.region.targets.at(-1);
    if (target) this.branch(node, test, builder.block(spanOf(node)), target.after);
    else
      this.if(
        node,
        test,
        () => {},
        () => this.break(node),
      );
  }

  /** Leaves the innermost loop or switch. To leave another, use `goto`. */
  break(node: Node): void {
    this.builder.statement("break", spanOf(node));
    this.jumpOut(node, "after");
  }

  continue(node: Node): void {
    this.builder.statement("continue", spanOf(node));
    this.jumpOut(node, "next");
  }

  /** A `goto` reaches it from earlier code of its function, and from the rest of its scope. */
  label(node: Node, name = node.text): void {
    const { builder } = this;
    const { labelsAhead } = this.frame.region;
    const block = labelsAhead.get(name) ?? builder.block(spanOf(node));
    labelsAhead.delete(name);
    const twin = this.current.labels.get(name);
    if (twin) builder.seal(twin);
    this.current.labels.set(name, block);
    builder.enterLabel(block);
    builder.statement("label", spanOf(node));
  }

  goto(node: Node, name: string): void {
    this.builder.statement("goto", spanOf(node));
    this.jumpToLabel(node, name);
  }

  throw(node: Node, value: DraftValue): void {
    this.builder.statement("raise", spanOf(node));
    this.builder.throw(value, spanOf(node));
  }

  /** `handler` is given whatever `body` throws. `cleanUp` runs however those two end, and may be lowered twice. */
  try(node: Node, body: () => void, handler?: (thrown: DraftValue) => void, cleanUp?: () => void): void {
    const handled = (): void => (handler ? this.handle(node, body, handler) : this.scope(body));
    if (cleanUp) this.protect(node, handled, cleanUp);
    else handled();
  }

  /** @internal Ends the function by `end`, once every `finally` on the way has run. */
  protected leave(node: Node, value: DraftValue | undefined, end: (value: DraftValue | undefined) => void): void {
    const { builder } = this;
    if (!this.frame.region.exits) {
      end(value);
      return;
    }
    const kept = builder.temporary();
    if (value) builder.write(kept, value);
    this.postpone(node, () => this.leave(node, value && builder.read(kept), end));
  }

  /** The ordinary way through gets a copy of `cleanUp` to itself, so that what follows sees no half-done state. */
  private protect(node: Node, body: () => void, cleanUp: () => void): void {
    const { builder, frame } = this;
    const span = spanOf(node);
    const [outer, outerCatcher] = [frame.region, builder.catcher];
    const [catcher, completed, interrupted] = [builder.block(span), builder.block(span), builder.block(span)];
    const exits: Exit[] = [];
    frame.region = regionWithin(this.current, exits);
    builder.setCatcher(catcher);
    body();
    builder.jump(completed);
    builder.setCatcher(outerCatcher);
    const thrown = builder.temporary();
    builder.write(thrown, builder.enterHandler(catcher));
    this.postpone(node, () => builder.throw(builder.read(thrown), span, true));
    for (const [name, block] of frame.region.labelsAhead)
      exits.push({ block, resume: () => this.jumpToLabel(node, name) });
    frame.region = outer;

    const taken = exits.filter(({ block }) => block.reached);
    for (const { block } of taken) {
      builder.enter(block);
      builder.jump(interrupted);
    }
    if (taken.length > 0) {
      builder.enter(interrupted);
      this.scope(cleanUp);
      const onward = taken.map(() => builder.block(span));
      builder.fork(onward);
      taken.forEach(({ resume }, at) => {
        builder.enter(onward[at]);
        resume();
      });
    }
    builder.enter(completed);
    if (completed.reached || taken.length === 0) this.scope(cleanUp);
  }

  private handle(node: Node, body: () => void, handler: (thrown: DraftValue) => void): void {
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

  private jumpOut(node: Node, way: "next" | "after"): void {
    const { targets, exits } = this.frame.region;
    const target = targets.findLast((open) => open[way])?.[way];
    if (target) this.builder.jump(target);
    else if (exits) this.postpone(node, () => this.jumpOut(node, way));
    else {
      this.unit.report("error", "syntax-error", "there is no loop to leave here", spanOf(node));
      this.builder.fork([]);
    }
  }

  private jumpToLabel(node: Node, name: string): void {
    const { builder } = this;
    const { labelsAhead, outerScope } = this.frame.region;
    let scope: Scope | undefined = this.current;
    while (scope && scope !== outerScope && !scope.labels.has(name)) scope = scope.parent;
    const behind = scope === outerScope ? undefined : scope?.labels.get(name);
    builder.jump(behind ?? memo(labelsAhead, name, () => builder.block(spanOf(node))));
  }

  /** Ends the path here. `resume` takes it up after the innermost `finally`. */
  private postpone(node: Node, resume: () => void): void {
    const block = this.builder.block(spanOf(node));
    this.builder.jump(block);
    this.frame.region.exits?.push({ block, resume });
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
