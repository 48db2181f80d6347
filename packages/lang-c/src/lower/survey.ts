/** What must be known of some code before it is lowered. Names are taken as spelled, whatever their scope. */
import type { Expression, Initialiser, Statement } from "../syntax/tree.ts";

type Part = Statement | Initialiser;

export class Survey {
  readonly names = new Set<string>();
  /** The names that `&` is applied to, and those that `.` is. */
  readonly addressed = new Set<string>();
  readonly withMembers = new Set<string>();
  /** For each label, how many jumps lead to it. */
  readonly jumps = new Map<string, number>();
  /** For each label, how often it stands in the code: the arms of an #if may each have it. */
  readonly labels = new Map<string, number>();
  /** The labels that a computed jump may lead to. */
  readonly addressedLabels = new Set<string>();

  constructor(root: Part) {
    // Expressions can be too deep for recursion.
    const pending: (Part | undefined)[] = [root];
    while (pending.length > 0) {
      const part = pending.pop();
      if (!part) continue;
      this.note(part);
      pushParts(part, pending);
    }
  }

  private note(part: Part): void {
    if (part.kind === "name") this.names.add(part.name);
    else if (part.kind === "unary" && part.operator === "&" && part.operand.kind === "name")
      this.addressed.add(part.operand.name);
    else if (part.kind === "member" && !part.arrow && part.base.kind === "name") this.withMembers.add(part.base.name);
    else if (part.kind === "goto") this.jumps.set(part.label, (this.jumps.get(part.label) ?? 0) + 1);
    else if (part.kind === "label") this.labels.set(part.label, (this.labels.get(part.label) ?? 0) + 1);
    else if (part.kind === "labelAddress") this.addressedLabels.add(part.label);
    else if (part.kind === "unreadable") for (const { text } of part.names) this.names.add(text);
  }
}

function pushParts(part: Part, into: (Part | undefined)[]): void {
  switch (part.kind) {
    case "block":
      for (const statement of part.statements) into.push(statement);
      break;
    case "declaration":
      for (const { initialiser } of part.declarators) into.push(initialiser);
      break;
    case "list":
      for (const { value } of part.items) into.push(value);
      break;
    case "if":
      for (const { test, body } of part.branches) into.push(test, body);
      into.push(part.otherwise);
      break;
    case "for":
      into.push(part.start, part.test, part.step, part.body);
      break;
    case "while":
    case "do":
      into.push(part.test, part.body);
      break;
    case "switch":
      into.push(part.subject, part.body);
      break;
    case "try":
      into.push(part.body, part.handler);
      break;
    case "expression":
      into.push(part.expression);
      break;
    case "computedGoto":
      into.push(part.target);
      break;
    case "return":
      into.push(part.value);
      break;
    case "case":
    case "label":
    case "goto":
    case "break":
    case "continue":
      break;
    default:
      pushOperands(part, into);
  }
}

function pushOperands(expression: Expression, into: (Part | undefined)[]): void {
  switch (expression.kind) {
    case "unary":
    case "update":
    case "cast":
      into.push(expression.operand);
      break;
    case "binary":
    case "assign":
      into.push(expression.left, expression.right);
      break;
    case "conditional":
      into.push(expression.test, expression.whenTrue, expression.whenFalse);
      break;
    case "call":
      into.push(expression.callee);
      for (const argument of expression.args) into.push(argument);
      break;
    case "member":
      into.push(expression.base);
      break;
    case "index":
      into.push(expression.base, expression.index);
      break;
    case "compound":
      into.push(expression.list);
      break;
    case "statements":
      into.push(expression.block);
      break;
    case "generic":
      for (const { value } of expression.options) into.push(value);
      break;
    default:
  }
}
