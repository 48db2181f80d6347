/** Runs a model at a call site. Its flows become steps of the caller, so each call has its own. */
import { Literal, NONE, SPREAD, SPREAD_KEYWORDS } from "../ir/unit.ts";
import { type Arguments, argumentValues, bindParameter } from "../link/arguments.ts";
import type { Key } from "../link/keys.ts";
import { append, setLength } from "../link/lengths.ts";
import { type ModelObject, shortName, typeOf, UNKNOWN } from "../link/objects.ts";
import { Outcome, Sureness } from "../link/record.ts";
import type { LinkRules } from "../link/rules.ts";
import type { Ref, Site } from "../link/site.ts";
import { memo } from "../support/groups.ts";
import type { CompiledModel, Condition, Part, Place, Statement, Term } from "./parse.ts";

export function applyModel(site: Site, { id, model }: ModelObject, args: Arguments, result: Ref | undefined): void {
  if (!site.first(id, args.receiver?.cell ?? NONE) || site.tooDeep(argumentValues(args))) return;
  if (site.sureness !== Sureness.guessed) site.resolved(Outcome.modelled, model.name);
  const own = site.sub(`${model.name} ${args.receiver?.slot ?? ""}`).as(labelOf(model.name));
  if (model.native) model.native(own, args, result);
  else new Application(own, model, args, result).run();
}

/** `list.append` for `builtins.list.append`; a constructor bears the name of its type. */
function labelOf(name: string): string {
  return name.replace(/^builtins\.|\.__init__$/g, "");
}

/** A subclass of a scalar type may have parts. */
function deriveFromReceiver(site: Site, receiver: Ref, target: Ref): void {
  site.deriveFromScalar(receiver, target);
  site.watch(receiver, (object) => {
    const type = typeOf(object);
    if (type && (type.shape !== "scalar" || type.definition)) site.derive(receiver, target);
  });
}

const SCOPES_PER_STATEMENT = 1000;

class Application {
  private readonly rules: LinkRules;
  private readonly names = new Map<string, Ref | null>();
  /** Objects made here to which nothing has been added yet. */
  private readonly empty = new Set<string>();
  /** For sequences made here, one past the last position written. */
  private readonly filled = new Map<string, number>();
  private scopes = 0;

  constructor(
    private readonly site: Site,
    private readonly model: CompiledModel,
    private readonly args: Arguments,
    private readonly result: Ref | undefined,
  ) {
    this.rules = site.rules;
  }

  run(): void {
    const { model, site } = this;
    if (model.returns) this.named("result");
    if (this.args.constructs && model.parameters.length > 0) this.empty.add(model.parameters[0].name);
    model.statements.forEach((statement, index) => {
      // A condition may hold in one instance only, which must not renumber the scopes after it.
      this.scopes = index * SCOPES_PER_STATEMENT;
      if (statement.conditions.every((condition) => this.mayHold(condition))) this.execute(statement);
    });
    for (const [name, length] of this.filled) setLength(site, this.named(name) as Ref, length);
  }

  /** A scope of its own for each thing that the model does, numbered alike whenever the same call is applied. */
  private next(): Site {
    return this.site.sub(`${this.scopes++}`);
  }

  /** Where arguments are spread, both a condition and its opposite may hold. */
  private mayHold({ parameter, passed }: Condition): boolean {
    const { parameters } = this.model;
    const index = parameters.findIndex(({ name }) => name === parameter);
    const { value, optional } = bindParameter(this.site, this.args, parameters, index);
    return passed ? value !== undefined : optional || value?.constant?.literal === Literal.null;
  }

  private named(name: string): Ref | undefined {
    const { model, site } = this;
    const found = memo(this.names, name, () => {
      const index = model.parameters.findIndex((parameter) => parameter.name === name);
      if (index >= 0) return bindParameter(site, this.args, model.parameters, index).value ?? null;
      const value = (name === "result" && this.result) || site.temporary(name);
      const type = name === "result" ? model.returns : model.locals?.[name];
      if (!type) return value;
      this.empty.add(name);
      return site.make(value, site.linker.models(site.rules.language).type(type));
    });
    return found ?? undefined;
  }

  private execute(statement: Statement): void {
    if (statement.form === "run") this.evaluate(statement.term);
    else if (statement.form === "clear") this.clear(statement.place);
    else if (statement.form === "~>") this.derive(statement.from, statement.to);
    else if (statement.form === "=>") {
      for (const from of this.evaluate(statement.from))
        for (const to of this.evaluate(statement.to)) this.site.move(from, to, {});
    } else if (statement.to.parts.length === 0) {
      const to = (statement.to.name === "result" && this.result) || this.named(statement.to.name);
      if (to) for (const from of this.evaluate(statement.from, to)) if (from !== to) this.site.copy(from, to);
    } else for (const from of this.evaluate(statement.from)) this.write(statement.to, from);
  }

  private derive(from: Term, to: Place): void {
    const { site } = this;
    const last = from.form === "place" ? from.parts.at(-1) : undefined;
    // Nothing is stored in `#itself`, so that step is folded into the edge, which saves a node.
    const fold = from.form === "place" && last?.form === "slot" && last.name === "itself";
    const sources = this.evaluate(fold ? { ...from, parts: from.parts.slice(0, -1) } : from);
    if (sources.length === 0) return;
    const target = to.parts.length === 0 ? this.named(to.name) : this.next().temporary(shortName(this.model.name));
    if (!target) return;
    const isArgument = to.parts.length === 0 && this.model.parameters.some(({ name }) => name === to.name);
    for (const source of sources) {
      if (isArgument && !this.args.constructs) site.absorb(source, target, NONE);
      else if (this.isScalarReceiver(from)) deriveFromReceiver(site, source, target);
      else site.derive(source, target, fold ? this.keyOf(last) : NONE);
    }
    const typed = isArgument || (to.name === "result" ? this.model.returns : this.model.locals?.[to.name]);
    if (to.parts.length > 0 || !typed) site.add(target, UNKNOWN);
    if (to.parts.length > 0) this.write(to, target);
  }

  private isScalarReceiver(term: Term): boolean {
    const { site, model, args } = this;
    if (!args.receiver || term.form !== "place" || term.parts.length > 0) return false;
    return term.name === model.parameters[0]?.name && site.linker.models(site.rules.language).isOfScalar(model.name);
  }

  private clear({ name, parts }: Place): void {
    const last = parts.at(-1);
    if (!last) return;
    const key = last.form === "key" ? this.named(last.name) : undefined;
    for (const base of this.evaluate({ form: "place", name, parts: parts.slice(0, -1) })) {
      if (key) this.rules.eraseElement(this.next(), base, key);
      else if (last.form !== "key") this.site.erase(base, this.keyOf(last));
    }
  }

  private write({ name, parts }: Place, value: Ref): void {
    const last = parts[parts.length - 1];
    const bases = this.evaluate({ form: "place", name, parts: parts.slice(0, -1) });
    const madeHere = this.empty.has(name) || this.filled.has(name);
    for (const base of bases) {
      const site = this.next();
      if (last.form === "new") append(site, base, value);
      else if (last.form === "key") {
        const key = this.named(last.name);
        // A new object has nothing to overwrite, which is what a constant key would ask for.
        const isNew = parts.length === 1 && this.model.locals?.[name] !== undefined;
        if (key) this.rules.writeElement(site, base, isNew ? { slot: key.slot, cell: key.cell } : key, value);
      } else {
        site.store(base, this.keyOf(last), value);
        if (last.form === "any" || last.form === "from") setLength(site, base, "unknown");
        if (last.form === "position" && madeHere && parts.length === 1) {
          this.filled.set(name, Math.max(this.filled.get(name) ?? 0, last.index + 1));
        }
      }
    }
    if (last.form !== "member" && last.form !== "slot") this.empty.delete(name);
  }

  /** The values of a term: none if it reads an absent argument. It may use `into` for its result. */
  private evaluate(term: Term, into?: Ref): Ref[] {
    switch (term.form) {
      case "string":
        return [this.site.string(term.text)];
      case "integer":
        return [this.site.integer(Number(term.text))];
      case "place":
        return this.read(term, into);
      case "call":
        return this.call(term, into);
      case "intrinsic": {
        const operands = term.operands.map((operand) => this.single(operand));
        const [first] = term.operands;
        const isEmpty = first?.form === "place" && first.parts.length === 0 && this.empty.delete(first.name);
        if (isEmpty && operands[0]) operands[0] = { ...operands[0], empty: true };
        if (first && !operands[0]) return [];
        const site = this.next();
        let result: Ref | undefined;
        this.rules.intrinsics[term.name](site, operands, () => {
          result ??= into ?? site.temporary(term.name);
          return result;
        });
        return result ? [result] : [];
      }
    }
  }

  private single(term: Term): Ref | undefined {
    const values = this.evaluate(term);
    if (values.length <= 1) return values[0];
    const joined = this.next().temporary("args");
    for (const value of values) this.site.copy(value, joined);
    return joined;
  }

  private call({ callee, args }: Term & { form: "call" }, into?: Ref): Ref[] {
    const target = this.single(callee);
    if (!target) return [];
    const given = args.flatMap(({ label, value }) => {
      const passed = this.single(value);
      return passed ? [{ label, value: passed }] : [];
    });
    // What is left out cannot be passed on, unless it is a pack, which is merely empty.
    if (args.filter(({ label }) => label !== SPREAD && label !== SPREAD_KEYWORDS).length > 0 && given.length === 0)
      return [];
    const site = this.next();
    const result = into ?? site.temporary("result");
    this.rules.call(site, target, this.rules.arguments(site, given), result);
    return [result];
  }

  private read({ name, parts }: Place, into?: Ref): Ref[] {
    const unpacked = parts[0]?.form === "any" ? this.unpacked(name) : undefined;
    const whole = unpacked ? undefined : this.named(name);
    let values = unpacked ?? (whole ? [whole] : []);
    for (let index = unpacked ? 1 : 0; index < parts.length && values.length > 0; index++) {
      const part = parts[index];
      const key = part.form === "key" ? this.named(part.name) : undefined;
      if (part.form === "key" && !key) return [];
      const loaded =
        (index === parts.length - 1 && into) || this.next().temporary("name" in part ? part.name : "element");
      for (const base of values) {
        if (key) this.rules.readElement(this.next(), base, key, loaded);
        else this.site.load(base, this.keyOf(part), loaded);
      }
      values = [loaded];
    }
    return values;
  }

  /** The arguments that a pack would hold, where the call spells them all out. This saves making the pack. */
  private unpacked(name: string): Ref[] | undefined {
    const { parameters } = this.model;
    const { receiver, positional, rest, keywords = [], keywordRests = [] } = this.args;
    const index = parameters.findIndex((parameter) => parameter.name === name);
    const kind = parameters[index]?.kind;
    if (kind === "rest" && !rest) return (receiver ? [receiver, ...positional] : positional).slice(index);
    if (kind !== "restKeywords" || keywordRests.length > 0) return undefined;
    const isExtra = (keyword: string): boolean =>
      !parameters.some((other) => other.name === keyword && (other.kind === "either" || other.kind === "keyword"));
    return keywords.filter(([keyword]) => isExtra(keyword)).map(([, value]) => value);
  }

  private keyOf(part: Part): Key {
    const { keys } = this.site.linker;
    switch (part.form) {
      case "member":
        return keys.member(part.name);
      case "slot":
        return keys.internal(part.name);
      case "string":
        return keys.element(part.name);
      case "position":
        return keys.position(part.index);
      case "from":
        return keys.range(part.index);
      default:
        return keys.anyElement;
    }
  }
}
