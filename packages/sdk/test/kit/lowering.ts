import { posix } from "node:path";
import type { DraftValue, Node, Parameter } from "../../src/frontend.ts";
import { childrenOf, Expressions, field, keyOf } from "./expressions.ts";

const DEFINITION = /^(function|class)_declaration$/;

/** The names that a statement or a pattern declares. */
function declaredBy(node: Node | null): Node[] {
  if (!node) return [];
  if (/^(identifier|shorthand_property_identifier_pattern)$/.test(node.type)) return [node];
  if (DEFINITION.test(node.type) || node.type === "variable_declarator") return declaredBy(field(node, "name"));
  if (node.type === "export_statement") return declaredBy(field(node, "declaration"));
  if (node.type.endsWith("assignment_pattern")) return declaredBy(field(node, "left"));
  return /_(pattern|declaration)$/.test(node.type) ? childrenOf(node).flatMap(declaredBy) : [];
}

export class Lowering extends Expressions {
  /** All names are declared first, so that a function may mention a later one. */
  body(node: Node, statements = childrenOf(node)): void {
    this.declare(statements);
    for (const statement of statements) this.statement(statement);
  }

  protected function(node: Node): DraftValue {
    const { code } = this;
    const isMethod = node.type !== "arrow_function";
    const written = field(node, "parameter") ? [field(node, "parameter")] : childrenOf(field(node, "parameters"));
    const parameters = written.map((own, at): Parameter => {
      if (own.type === "identifier") return { node: own };
      return { node: own, name: `<${at}>`, kind: own.type === "rest_pattern" ? "rest" : "either" };
    });
    const all = isMethod ? [{ node, name: "this" }, ...parameters] : parameters;
    return code.function(node, { name: field(node, "name")?.text, parameters: all, isMethod }, () => {
      for (const { node: own, name } of parameters.filter(({ name }) => name)) {
        this.declare([own]);
        this.assign(own, code.read(own, name));
      }
      const body = field(node, "body");
      if (body.type === "statement_block") this.body(body);
      else code.return(body, this.value(body));
    });
  }

  protected class(node: Node): DraftValue {
    const heritage = childrenOf(node).find(({ type }) => type === "class_heritage") ?? null;
    const bases = childrenOf(heritage).map((base) => this.value(base));
    return this.code.class(node, { name: field(node, "name")?.text ?? "<class>", bases }, () => {
      if (heritage) this.code.declare(heritage, bases[0], "super");
      return childrenOf(field(node, "body")).flatMap((member): [string, DraftValue][] => {
        if (member.type === "method_definition") return [[field(member, "name").text, this.function(member)]];
        return field(member, "value") ? [[field(member, "property").text, this.value(field(member, "value"))]] : [];
      });
    });
  }

  private declare(nodes: readonly (Node | null)[]): void {
    for (const name of nodes.flatMap(declaredBy)) this.code.declare(name, this.code.literal(name, null));
  }

  private statement(node: Node | null, label?: string): unknown {
    if (!node) return;
    const { code } = this;
    const run = (name: string) => () => void this.statement(field(node, name));
    const [first] = childrenOf(node);
    code.statement(node);
    switch (node.type) {
      case "empty_statement":
      case "hash_bang_line":
        return;
      case "statement_block":
        return code.scope(() => this.body(node));
      case "expression_statement":
      case "else_clause":
      case "finally_clause":
      case "lexical_declaration":
      case "variable_declaration":
        return childrenOf(node).map((child) => this.statement(child));
      case "variable_declarator":
        return field(node, "value") && this.assign(first, this.value(field(node, "value")));
      case "function_declaration":
        code.write(first, this.function(node));
        return code.store(node, code.read(first), "prototype", code.object(node, "object"));
      case "class_declaration":
        return code.write(first, this.class(node));
      case "return_statement":
        return code.return(node, ...childrenOf(node).map((child) => this.value(child)));
      case "throw_statement":
        return code.throw(node, this.value(first));
      case "if_statement":
        return code.if(first, this.value(first), run("consequence"), run("alternative"));
      case "while_statement":
      case "do_statement":
      case "for_statement":
      case "for_in_statement":
        return code.scope(() => this.loop(node, label));
      case "labeled_statement":
        this.statement(field(node, "body"), first.text);
        return code.scope(() => code.label(first, `break ${first.text}`));
      case "break_statement":
        return first ? code.goto(node, `break ${first.text}`) : code.break(node);
      case "continue_statement":
        return first ? code.goto(node, `continue ${first.text}`) : code.continue(node);
      case "switch_statement":
        return code.scope(() => this.switch(node, this.value(first)));
      case "try_statement": {
        const clause = field(node, "handler");
        const handler = (thrown: DraftValue): void => {
          this.declare([field(clause, "parameter")]);
          if (field(clause, "parameter")) this.assign(field(clause, "parameter"), thrown);
          this.statement(field(clause, "body"));
        };
        return code.try(
          node,
          run("body"),
          clause ? handler : undefined,
          field(node, "finalizer") ? run("finalizer") : undefined,
        );
      }
      case "import_statement":
        return childrenOf(first.type === "import_clause" ? first : null).map((part) => this.importPart(node, part));
      case "export_statement":
        return this.export(node);
      default:
        return this.value(node);
    }
  }

  private loop(node: Node, label?: string): void {
    const { code } = this;
    const [start, target, condition] = ["initializer", "left", "condition"].map((name) => field(node, name));
    const check = (): void => {
      const test = condition?.type.endsWith("_statement") ? childrenOf(condition)[0] : condition;
      if (test) code.breakUnless(test, this.value(test));
    };
    if (start) this.body(start, [start]);
    const collection = target && this.value(field(node, "right"));
    const body = (): void => {
      if (node.type !== "do_statement") check();
      if (collection) {
        code.breakUnless(target);
        if (field(node, "kind")) this.declare([target]);
        this.assign(target, code.each(target, collection));
      }
      this.statement(field(node, "body"));
      if (label) code.label(node, `continue ${label}`);
    };
    code.loop(node, body, node.type === "do_statement" ? check : () => void this.statement(field(node, "increment")));
  }

  private switch(node: Node, subject: DraftValue): void {
    const { code } = this;
    const cases = childrenOf(field(node, "body"));
    const statementsOf = (arm: Node) => childrenOf(arm).slice(field(arm, "value") ? 1 : 0);
    this.declare(cases.flatMap(statementsOf));
    const arms = cases.map((arm) => {
      const value = field(arm, "value");
      const test = value ? () => code.operation(value, "===", [subject, this.value(value)]) : undefined;
      return { node: value ?? arm, test, body: () => void statementsOf(arm).map((one) => this.statement(one)) };
    });
    code.switch(node, arms);
  }

  private import(statement: Node, member?: string): DraftValue {
    const path = keyOf(field(statement, "source"));
    const steps = posix
      .normalize(path)
      .replace(/\.\w+$/, "")
      .split("/");
    const level = path.startsWith(".") ? 1 + steps.filter((step) => step === "..").length : 0;
    return this.code.import(statement, steps.filter((step) => /[^.]/.test(step)).join("."), { member, level });
  }

  private importPart(statement: Node, part: Node): void {
    const names = childrenOf(part);
    if (part.type === "named_imports") for (const name of names) this.importPart(statement, name);
    else {
      const member = part.type === "namespace_import" ? undefined : (names[0]?.text ?? "default");
      this.code.declare(names.at(-1) ?? part, this.import(statement, member));
    }
  }

  private export(node: Node): void {
    const { code } = this;
    const [first] = childrenOf(node);
    const isDefault = node.child(1)?.type === "default";
    if (first.type === "string") code.exportAll(node, this.import(node));
    else if (first.type === "export_clause")
      for (const [name, alias = name] of childrenOf(first).map(childrenOf))
        code.export(alias, alias.text, field(node, "source") ? this.import(node, name.text) : name.text);
    else if (field(node, "declaration")) {
      this.statement(first);
      for (const name of declaredBy(first)) code.export(name, isDefault ? "default" : name.text, name.text);
    } else code.export(node, "default", this.value(first));
  }
}
