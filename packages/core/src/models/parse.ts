/** Reads the notation of model.ts. */
import { DtgError } from "../api/errors.ts";
import type { ParameterInfo, ParameterKind } from "../ir/unit.ts";
import type { Arguments } from "../link/arguments.ts";
import type { Ref, Site } from "../link/site.ts";
import type { FunctionModel } from "./model.ts";

export type Part =
  | { readonly form: "member" | "slot" | "string" | "key"; readonly name: string }
  | { readonly form: "position" | "from"; readonly index: number }
  | { readonly form: "any" | "new" };

export interface Place {
  readonly form: "place";
  readonly name: string;
  readonly parts: readonly Part[];
}

export type Term =
  | Place
  | { readonly form: "string" | "integer"; readonly text: string }
  | { readonly form: "call"; readonly callee: Place; readonly args: readonly { label: string; value: Term }[] }
  | { readonly form: "intrinsic"; readonly name: string; readonly operands: readonly Term[] };

type Action =
  | { readonly form: "->" | "~>" | "=>"; readonly from: Term; readonly to: Place }
  | { readonly form: "clear"; readonly place: Place }
  | { readonly form: "run"; readonly term: Term };

/** That a call passes a parameter, or that it does not. */
export interface Condition {
  readonly parameter: string;
  readonly passed: boolean;
}

export type Statement = Action & { readonly conditions: readonly Condition[] };

export interface CompiledModel extends Omit<FunctionModel, "flows" | "params"> {
  readonly parameters: readonly ParameterInfo[];
  readonly statements: readonly Statement[];
  /** For code that a language generates, and that no table of flows could describe. */
  readonly native?: (site: Site, args: Arguments, result: Ref | undefined) => void;
}

export function modelError(name: string, problem: string): DtgError {
  return new DtgError("usage", `model ${name}: ${problem}`);
}

export function compileModel({ flows = [], params = "", ...rest }: FunctionModel): CompiledModel {
  const parameters = parseParameters(rest.name, params);
  const statements = flows.map((flow) => new FlowParser(rest.name, flow).statement());
  const known = new Set(["result", ...parameters.map(({ name }) => name), ...Object.keys(rest.locals ?? {})]);
  for (const statement of statements) if ("to" in statement) known.add(statement.to.name);
  for (const term of termsOf(statements)) {
    if (term.form !== "place") continue;
    const names = [term.name, ...term.parts.flatMap((part) => (part.form === "key" ? [part.name] : []))];
    const stranger = names.find((name) => !known.has(name));
    if (stranger) throw modelError(rest.name, `"${stranger}" is no parameter, and no flow writes it`);
  }
  for (const { parameter } of statements.flatMap(({ conditions }) => conditions)) {
    if (!parameters.some(({ name, hasDefault }) => name === parameter && hasDefault))
      throw modelError(rest.name, `a condition tests "${parameter}", which is no single parameter`);
  }
  return { ...rest, parameters, statements };
}

/** Every term of some statements, nested ones included. */
export function termsOf(statements: readonly Statement[]): Term[] {
  const terms = statements.flatMap((statement): Term[] => {
    if (statement.form === "run") return [statement.term];
    return statement.form === "clear" ? [statement.place] : [statement.from, statement.to];
  });
  for (const term of terms) {
    if (term.form === "intrinsic") terms.push(...term.operands);
    else if (term.form === "call") terms.push(term.callee, ...term.args.map(({ value }) => value));
  }
  return terms;
}

function parseParameters(model: string, text: string): ParameterInfo[] {
  const words = text.trim() === "" ? [] : text.split(",").map((word) => word.trim());
  const parameters: ParameterInfo[] = [];
  let kind: ParameterKind = words.includes("/") ? "positional" : "either";
  for (const word of words) {
    const [matched, stars, name] = /^(\*{0,2})(\w*)$/.exec(word) ?? [];
    if (word === "/") kind = "either";
    else if (matched === undefined || (!name && stars !== "*")) throw modelError(model, `"${word}" is no parameter`);
    else if (stars === "**") parameters.push({ name, kind: "restKeywords" });
    else if (stars === "") parameters.push({ name, kind, hasDefault: true });
    else {
      if (name) parameters.push({ name, kind: "rest" });
      kind = "keyword";
    }
  }
  return parameters;
}

const TOKEN = /->|~>|=>|\*\*|"(?:[^"\\]|\\["\\])*"|-?\d+|\w+|\S/g;
const NAME = /^[A-Za-z_]\w*$/;
const INTEGER = /^-?\d+$/;

class FlowParser {
  private readonly tokens: string[];
  private at = 0;

  constructor(
    private readonly model: string,
    private readonly text: string,
  ) {
    this.tokens = text.match(TOKEN) ?? [];
  }

  statement(): Statement {
    const action = this.action();
    const conditions: Condition[] = [];
    while (this.take(conditions.length === 0 ? "if" : "and")) {
      const passed = !this.take("not");
      conditions.push({ parameter: this.name(), passed });
    }
    if (this.at < this.tokens.length) this.fail("the end");
    return { ...action, conditions };
  }

  private action(): Action {
    if (NAME.test(this.peek(1)) && this.take("clear")) return { form: "clear", place: this.place() };
    const from = this.term();
    for (const form of ["->", "~>", "=>"] as const) if (this.take(form)) return { form, from, to: this.place() };
    if (from.form !== "call" && from.form !== "intrinsic") this.fail("an arrow");
    return { form: "run", term: from };
  }

  private term(): Term {
    if (this.isString()) return { form: "string", text: JSON.parse(this.next()) };
    if (INTEGER.test(this.peek())) return { form: "integer", text: this.next() };
    if (this.take("@")) return { form: "intrinsic", name: this.name(), operands: this.list(() => this.term()) };
    const place = this.place();
    if (this.peek() !== "(") return place;
    return { form: "call", callee: place, args: this.list(() => ({ label: this.label(), value: this.term() })) };
  }

  private label(): string {
    if (this.peek() === "*" || this.peek() === "**") return this.next();
    if (this.peek(1) !== "=") return "";
    const name = this.name();
    this.next();
    return name;
  }

  private list<T>(item: () => T): T[] {
    const items: T[] = [];
    this.expect("(");
    while (!this.take(")")) {
      if (items.length > 0) this.expect(",");
      items.push(item());
    }
    return items;
  }

  private place(): Place {
    const name = this.name();
    const parts: Part[] = [];
    for (;;) {
      if (this.take(".")) parts.push({ form: "member", name: this.name() });
      else if (this.take("#")) parts.push({ form: "slot", name: this.name() });
      else if (this.take("[")) {
        parts.push(this.subscript());
        this.expect("]");
      } else return { form: "place", name, parts };
    }
  }

  private subscript(): Part {
    if (this.take("*")) return { form: "any" };
    if (this.take("+")) return { form: "new" };
    if (this.isString()) return { form: "string", name: JSON.parse(this.next()) };
    if (!/^\d+$/.test(this.peek())) return { form: "key", name: this.name() };
    const index = Number(this.next());
    return { form: this.take("+") ? "from" : "position", index };
  }

  private name(): string {
    if (!NAME.test(this.peek())) this.fail("a name");
    return this.next();
  }

  private isString(): boolean {
    return this.peek().length > 1 && this.peek().startsWith('"');
  }

  private peek(ahead = 0): string {
    return this.tokens[this.at + ahead] ?? "";
  }

  private next(): string {
    return this.tokens[this.at++];
  }

  private take(token: string): boolean {
    if (this.peek() !== token) return false;
    this.at++;
    return true;
  }

  private expect(token: string): void {
    if (!this.take(token)) this.fail(`"${token}"`);
  }

  private fail(wanted: string): never {
    const found = this.peek() ? `"${this.peek()}"` : "the end";
    throw modelError(this.model, `expected ${wanted} but found ${found} in the flow "${this.text}"`);
  }
}
