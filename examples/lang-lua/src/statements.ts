import type { Code, DraftValue, Node } from "dtg-sdk/frontend";
import {
  givesSeveral,
  isInEnvironment,
  lowerAll,
  lowerFunction,
  lowerKey,
  lowerList,
  lowerValue,
} from "./expressions.ts";
import { childOfType, childrenOf, dottedName, field, globalIn, optional } from "./syntax.ts";

export function lowerBlock(code: Code, block: Node | undefined): void {
  for (const statement of childrenOf(block)) {
    code.statement(statement);
    (STATEMENTS[statement.type] ?? lowerValue)(code, statement);
  }
}

const STATEMENTS: Record<string, (code: Code, node: Node) => void> = {
  shebang: () => {},
  empty_statement: () => {},
  local_variable_declaration(code, node) {
    const names = childrenOf(childOfType(node, "variable_list")).map((variable) => field(variable, "name"));
    const values = adjusted(code, node, names, childOfType(node, "expression_list"));
    for (const [at, name] of names.entries()) code.declare(name, values[at]);
  },
  variable_assignment(code, node) {
    const targets = childrenOf(childOfType(node, "variable_list"));
    const writers = targets.map((target) => writerOf(code, target));
    const values = adjusted(code, node, targets, childOfType(node, "expression_list"));
    for (const [at, write] of writers.entries()) write(values[at]);
  },
  function_definition_statement(code, node) {
    const name = field(node, "name");
    writerOf(code, name)(lowerFunction(code, node, dottedName(name), optional(name, "method")));
  },
  local_function_definition_statement(code, node) {
    const name = field(node, "name");
    code.declare(name, code.literal(name, null));
    code.write(name, lowerFunction(code, node, name.text));
  },
  return_statement: (code, node) =>
    code.return(node, ...lowerList(code, childrenOf(childOfType(node, "expression_list")))),
  do_statement: (code, node) => code.scope(() => lowerBody(code, node)),
  if_statement: (code, node) =>
    lowerArms(code, [node, ...childrenOf(node).filter(({ type }) => type.endsWith("_clause"))]),
  while_statement: (code, node) =>
    code.loop(node, () => {
      const condition = field(node, "condition");
      code.breakUnless(condition, lowerValue(code, condition));
      lowerBody(code, node);
    }),
  repeat_statement: (code, node) =>
    code.loop(node, () => {
      const condition = field(node, "condition");
      lowerBody(code, node);
      code.if(condition, lowerValue(code, condition), () => code.break(condition));
    }),
  for_numeric_statement(code, node) {
    const [start, end, step] = ["start", "end", "step"].map((name) => {
      const bound = optional(node, name);
      return bound ? lowerValue(code, bound) : code.literal(node, 1);
    });
    code.loop(node, () => {
      const counter = code.operation(field(node, "name"), "+", [start, step]);
      code.breakUnless(field(node, "end"), code.operation(node, "<=", [counter, end]));
      code.declare(field(node, "name"), counter);
      lowerBody(code, node);
    });
  },
  for_generic_statement(code, node) {
    const source = field(node, "right");
    const [next, state, first] = adjusted(code, source, [source, source, source], source);
    const control = code.builder.temporary();
    code.builder.write(control, first);
    code.loop(node, () => {
      const results = code.call(source, "next", next, [state, code.builder.read(control)], { allResults: true });
      code.breakUnless(source);
      code.builder.write(control, code.load(source, results, code.literal(source, 0)));
      for (const [at, name] of childrenOf(field(node, "left")).entries())
        code.declare(name, code.load(name, results, code.literal(name, at)));
      lowerBody(code, node);
    });
  },
  break_statement: (code, node) => code.break(node),
  goto_statement: (code, node) => code.goto(node, field(node, "name").text),
  label_statement: (code, node) => code.label(field(node, "name")),
};

function lowerBody(code: Code, node: Node): void {
  lowerBlock(code, optional(node, "body"));
}

function lowerArms(code: Code, [arm, ...later]: readonly Node[]): void {
  const condition = arm && optional(arm, "condition");
  if (condition) {
    const taken = (): void => lowerBlock(code, optional(arm, "consequence"));
    code.if(condition, lowerValue(code, condition), taken, () => lowerArms(code, later));
  } else if (arm) lowerBody(code, arm);
}

/** Evaluates the table and the key of a target now, and assigns later. */
function writerOf(code: Code, target: Node): (value: DraftValue) => void {
  const [table, global] = [optional(target, "table"), globalIn(target)];
  if (global) return (value) => code.writeGlobal(global, value);
  if (!table) {
    const name = optional(target, "name") ?? target;
    if (isInEnvironment(code, name)) return (value) => code.store(name, code.read(name, "_ENV"), name.text, value);
    return (value) => code.write(name, value);
  }
  const [base, key] = [lowerValue(code, table), lowerKey(code, target)];
  return (value) => code.store(target, base, key, value);
}

/** One value for each target: a last call fills the rest, and nil does otherwise. */
function adjusted(code: Code, node: Node, targets: readonly Node[], list: Node | undefined): DraftValue[] {
  const written = childrenOf(list);
  const last = targets.length > written.length && givesSeveral(code, written.at(-1)) ? written.pop() : undefined;
  const values = written.map((one, at) => lowerValue(code, one, (targets[at] && dottedName(targets[at])) || undefined));
  const rest = last && lowerAll(code, last);
  return targets.map((target, at) => {
    if (at < values.length) return values[at];
    return rest ? code.load(target, rest, code.literal(target, at - values.length)) : code.literal(node, null);
  });
}
