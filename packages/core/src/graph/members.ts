/** Which function uses which member of which class. Edges cannot say: a write may show in many objects, or in none. */
import type { Body } from "../ir/body.ts";
import { Access, CallForm, NONE, Op, type Value } from "../ir/unit.ts";
import type { ClassObject } from "../link/objects.ts";
import type { Routine } from "../link/routine.ts";
import { columns, finished } from "./columns.ts";
import type { BuildContext } from "./context.ts";
import { MEMBER_USES, type MemberColumns, type MemberUse } from "./tables.ts";

type Member = { readonly type: ClassObject; readonly name: string };

export function memberColumns(context: BuildContext, classRows: ReadonlyMap<ClassObject, number>): MemberColumns {
  const rows = columns(["function", "class", "name", "span"], ["use"]);
  for (const routine of context.linker.routines) {
    const { body, rules, id } = routine;
    const memberAt = rules.recordMember?.bind(rules, body) ?? receiversMembers(context, routine);
    if (context.functionIds[id] === NONE || !memberAt) continue;
    const callers = new Map<Value, Value>();
    for (let value = 0; value < body.size; value++)
      if (body.op(value) === Op.call && body.detail(value) === CallForm.direct)
        callers.set(body.origin(body.operand(value, 0)), value);
    for (let value = 0; value < body.size; value++) {
      const member = memberAt(value);
      const row = member && classRows.get(member.type);
      if (!member || row === undefined) continue;
      const call = body.op(value) === Op.load ? callers.get(value) : undefined;
      rows.function.push(context.functionIds[id]);
      rows.class.push(row);
      rows.name.push(context.writer.strings.id(member.name));
      rows.span.push(context.firstSpan(body.unit) + body.spanRow(call ?? value));
      rows.use.push(MEMBER_USES.indexOf(useOf(body, call ?? value)));
    }
  }
  return finished(rows);
}

function useOf(body: Body, value: Value): MemberUse {
  const op = body.op(value);
  return op === Op.load ? "read" : op === Op.call ? "call" : op === Op.operation ? "address" : "write";
}

/** For a method, or a function within one that captures its receiver. */
function receiversMembers(
  { linker }: BuildContext,
  routine: Routine,
): ((value: Value) => Member | undefined) | undefined {
  const { body } = routine;
  const hidden = new Set<string>();
  let method = routine;
  while (!method.body.info.receiver) {
    const { info, index } = method.body;
    if (info.parent === NONE) return undefined;
    for (const { name } of info.parameters) hidden.add(name);
    method = linker.routines[method.id - index + info.parent];
  }
  const [type] = method.owners;
  const receiver = method.body.info.parameters[0]?.name;
  if (!type || receiver === undefined || hidden.has(receiver)) return undefined;
  return (value) => {
    const op = body.op(value);
    const isAccess = (op === Op.load || op === Op.store || op === Op.erase) && body.detail(value) === Access.member;
    if (!isAccess && !(op === Op.call && body.detail(value) === CallForm.method)) return undefined;
    if (body.variable(body.origin(body.operand(value, 0)))?.name !== receiver) return undefined;
    const text = body.text(value);
    return { type, name: text.slice(text.lastIndexOf(".") + 1) };
  };
}
