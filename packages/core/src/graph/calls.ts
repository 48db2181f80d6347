/** The rows of the graph's tables of links and calls. */

import { NONE, type Value } from "../ir/unit.ts";
import { type Link, Outcome } from "../link/record.ts";
import type { Routine } from "../link/routine.ts";
import type { Trace } from "../memory/trace.ts";
import type { BuildContext } from "./context.ts";
import { LINK_KINDS, type LinkKind } from "./tables.ts";

export function writeLink(
  context: BuildContext,
  kind: LinkKind,
  confidence: number,
  caller: Routine | undefined,
  callee: Routine,
  span: number,
  result: number,
  instances: readonly number[],
  receiver = NONE,
  owner = NONE,
): number {
  const { links, lists } = context.writer;
  links.kind.push(LINK_KINDS.indexOf(kind));
  links.confidence.push(confidence);
  links.caller.push(caller ? context.functionIds[caller.id] : NONE);
  links.callee.push(context.functionIds[callee.id]);
  links.span.push(span);
  links.result.push(result);
  links.receiver.push(receiver);
  links.owner.push(owner);
  return links.instances.push(lists.id(instances));
}

/** A call that may be of several things counts as the first of these that applies. */
const REPORTED_FIRST = [
  Outcome.unresolved,
  Outcome.inferred,
  Outcome.exact,
  Outcome.modelled,
  Outcome.guessed,
  Outcome.outside,
];

export function writeCall(
  context: BuildContext,
  trace: Trace,
  instruction: Value,
  links: readonly Link[],
  firstArgument: number,
  result: number,
  span: number,
): void {
  const { writer, linker } = context;
  const { routine } = trace;
  const { body } = routine;
  const outcomes = linker.outcomes.at(routine.firstPlace + instruction);
  const names = linker.outcomes.namesAt(routine.firstPlace + instruction);
  const firstOperand = routine.operandSlot(instruction, 0);
  // A function that the call merely runs on the way, such as a default factory or a sort key, does not name it.
  const isCalled = (link: Link): boolean =>
    link.result === instruction ||
    link.constructs ||
    link.bindings.some((slot) => slot >= firstOperand && slot < firstOperand + body.operandCount(instruction));
  const callees = links
    .filter((link) => link.kind === "call" && isCalled(link))
    .map((link) => ({ link, callee: linker.routines[link.callee] }));
  const written: number[] = [];
  for (let position = 1; position < body.operandCount(instruction); position++) {
    const slot = routine.operandSlot(instruction, position);
    const labels = [body.label(instruction, position)];
    for (const { link, callee } of callees) {
      const name = callee.body.info.parameters[link.bindings.indexOf(slot)]?.name;
      if (name !== undefined && !labels.includes(name, 1)) labels.push(name);
    }
    written.push(writer.stringList(labels));
  }
  writer.calls.span.push(span);
  writer.calls.names.push(
    writer.stringList([body.text(instruction), ...new Set([...callees.map(({ callee }) => callee.name), ...names])]),
  );
  writer.calls.resolution.push(REPORTED_FIRST.find((outcome) => outcomes & (1 << outcome)) ?? Outcome.outside);
  writer.calls.result.push(result);
  writer.calls.firstArgument.push(firstArgument);
  writer.calls.arguments.push(writer.lists.id(written));
}
