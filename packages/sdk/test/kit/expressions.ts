import { type Code, type DraftValue, type Node, type Operand, SPREAD_KEYWORDS, spread } from "../../src/frontend.ts";

export const childrenOf = (node: Node | null): Node[] =>
  node?.namedChildren.filter((child): child is Node => child !== null && child.type !== "comment") ?? [];
export const field = (node: Node, name: string): Node => node.childForFieldName(name) as Node;
export const keyOf = (node: Node): string => (node.type === "string" ? node.text.slice(1, -1) : node.text);

function calleeName(node: Node): string {
  if (node.type === "member_expression") return `${calleeName(field(node, "object"))}.${field(node, "property").text}`;
  return node.childCount === 0 ? node.text : "<value>";
}

export abstract class Expressions {
  constructor(protected readonly code: Code) {}

  protected abstract function(node: Node, name?: string): DraftValue;
  protected abstract class(node: Node): DraftValue;

  protected value(node: Node): DraftValue {
    const { code } = this;
    const of = (name: string) => this.value(field(node, name));
    const all = () => childrenOf(node).map((child) => this.value(child));
    switch (node.type) {
      case "identifier":
      case "this":
      case "super":
      case "shorthand_property_identifier":
        return code.read(node);
      case "string":
      case "string_fragment":
      case "escape_sequence":
      case "regex":
        return code.literal(node, keyOf(node));
      case "number":
        return code.literal(node, Number(node.text));
      case "true":
      case "false":
        return code.literal(node, node.type === "true");
      case "null":
      case "undefined":
        return code.literal(node, null);
      case "parenthesized_expression":
      case "sequence_expression":
      case "await_expression":
      case "template_substitution":
      case "computed_property_name":
        return all().at(-1) ?? code.unsupported(node);
      case "template_string":
        return code.operation(node, "+", all());
      case "unary_expression":
        if (field(node, "operator").text !== "delete") return code.operation(node, field(node, "operator").text, all());
        code.erase(node, ...this.place(field(node, "argument")));
        return code.literal(node, true);
      case "binary_expression": {
        const operator = field(node, "operator").text;
        const left = of("left");
        if (!["&&", "||", "??"].includes(operator)) return code.operation(node, operator, [left, of("right")]);
        return code.choose(
          node,
          undefined,
          () => left,
          () => of("right"),
        );
      }
      case "ternary_expression":
        return code.choose(
          field(node, "condition"),
          of("condition"),
          () => of("consequence"),
          () => of("alternative"),
        );
      case "assignment_expression":
        return this.assign(field(node, "left"), of("right"));
      case "augmented_assignment_expression":
      case "update_expression":
        return this.assign(childrenOf(node)[0], code.operation(node, field(node, "operator").text, all()));
      case "member_expression":
      case "subscript_expression":
        return code.load(node, ...this.place(node));
      case "array":
        return code.object(node, "list", this.operands(node));
      case "object":
        return this.object(node);
      case "function":
      case "function_expression":
      case "arrow_function":
        return this.function(node);
      case "class":
        return this.class(node);
      case "call_expression":
        return this.call(node, field(node, "function"));
      case "new_expression":
        return this.new(node, field(node, "constructor"));
      default:
        return code.unsupported(node);
    }
  }

  protected assign(target: Node, value: DraftValue): DraftValue {
    const { code } = this;
    const parts = childrenOf(target);
    if (target.type.endsWith("_expression")) code.store(target, ...this.place(target), value);
    else if (target.type === "array_pattern")
      for (const [at, part] of parts.entries()) this.assign(part, code.load(part, value, code.literal(part, at)));
    else if (target.type === "object_pattern")
      for (const part of parts) this.assign(part, code.load(part, value, keyOf(childrenOf(part)[0] ?? part)));
    else if (target.type === "pair_pattern" || target.type === "rest_pattern")
      this.assign(parts[parts.length - 1], value);
    else if (target.type.endsWith("assignment_pattern"))
      this.assign(
        parts[0],
        code.choose(
          target,
          undefined,
          () => value,
          () => this.value(parts[1]),
        ),
      );
    else code.write(target, value);
    return value;
  }

  private place(node: Node): [base: DraftValue, part: string | DraftValue] {
    if (!field(node, "object")) return [this.value(node), ""];
    return [this.value(field(node, "object")), field(node, "property")?.text ?? this.value(field(node, "index"))];
  }

  private operands(list: Node | null): Operand[] {
    return childrenOf(list).map((node) => {
      if (node.type === "spread_element") return spread(this.value(childrenOf(node)[0]));
      if (node.type !== "assignment_expression" || list?.type !== "arguments") return this.value(node);
      return { label: field(node, "left").text, value: this.value(field(node, "right")) };
    });
  }

  private object(node: Node): DraftValue {
    const parts = childrenOf(node);
    const copied = parts.filter(({ type }) => type === "spread_element");
    const others = copied.map((part) => ({ label: SPREAD_KEYWORDS, value: this.value(childrenOf(part)[0]) }));
    const members = parts.flatMap((part): [string, DraftValue][] => {
      if (part.type === "pair") return [[keyOf(field(part, "key")), this.value(field(part, "value"))]];
      if (part.type === "method_definition") return [[field(part, "name").text, this.function(part)]];
      return copied.includes(part) ? [] : [[part.text, this.value(part)]];
    });
    return this.code.object(node, "object", others, members);
  }

  private call(node: Node, callee: Node): DraftValue {
    const { code } = this;
    const args = () => this.operands(field(node, "arguments"));
    const owner = callee.type === "member_expression" ? field(callee, "object") : callee;
    if (owner.type === "super") {
      const method = code.load(callee, this.value(owner), field(callee, "property")?.text ?? "constructor");
      return code.call(node, calleeName(callee), method, args(), { receiver: code.read(owner, "this") });
    }
    return code[owner === callee ? "call" : "callMethod"](node, calleeName(callee), this.value(owner), args());
  }

  /** A class makes its own object, and a function fills the one that it is given. */
  private new(node: Node, callee: Node): DraftValue {
    const { code } = this;
    const [type, receiver] = [this.value(callee), code.object(node, "object")];
    code.inherit(node, receiver, code.load(node, type, "prototype"));
    const made = code.call(node, calleeName(callee), type, this.operands(field(node, "arguments")), { receiver });
    return code.choose(
      node,
      undefined,
      () => made,
      () => receiver,
    );
  }
}
