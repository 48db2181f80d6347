/**
 * The strings and lists that a Python expression may be, read off its unit and with nothing run.
 *
 * It ignores order and conditions: a list holds all that is ever added to it, and a parameter is what any call in the
 * file passes. Text that is not known is `ANY`.
 */
import {
  Access,
  addTo,
  Body,
  CallForm,
  type Constant,
  Literal,
  memo,
  NONE,
  Op,
  SPREAD,
  SPREAD_KEYWORDS,
  shortName,
  type Unit,
  type Value,
} from "@dtg/core/kit";
import { PythonOperation } from "@dtg/lang-python";
import {
  type Container,
  containers,
  elements,
  filled,
  joined,
  type Known,
  limited,
  listOf,
  operation,
  textsIn,
  under,
} from "./known.ts";
import { ANY } from "./target.ts";

/** With more, the cases are read as one. */
const MOST_CASES = 256;
/** A longer chain of definitions would exhaust the stack. */
const DEEPEST = 200;

export interface Place {
  readonly body: Body;
  readonly value: Value;
}

const PATH_JOINS = /^(?:join|joinpath|pjoin|Path|PurePath|glob|iglob)$/;
const UNCHANGED =
  /^(?:str|sorted|list|tuple|set|abspath|realpath|normpath|relpath|fspath|resolve|absolute|as_posix|copy|encode|find_library)$/;

export class Values {
  readonly calls: Place[] = [];
  private readonly known = new Map<string, readonly Known[]>();
  /** What is written to each global, to each attribute under a dot, and returned by each function before `()`. */
  private readonly written = new Map<string, Place[]>();
  /** What is added to a list, by the name of its variable: elements, or iterables of them. */
  private readonly added = new Map<string, (Place & { readonly isMany: boolean })[]>();
  /** The round of each loop, and the caller of each function, that `inEachCase` has settled on. */
  private readonly chosen = new Map<string, number>();
  private firstChoice?: { readonly id: string; readonly count: number };
  private depth = 0;

  /** `fixed` gives the constants that one call of a function is known to have. */
  constructor(
    unit: Unit,
    private readonly fixed?: (place: Place) => Constant | undefined,
  ) {
    for (let index = 0; index < unit.functions.length; index++) {
      const body = new Body(unit, index);
      for (let value = 0; value < body.size; value++) this.survey(body, value);
    }
  }

  /** The argument of a call at a position from 0, or under a keyword. */
  argument({ body, value }: Place, position: number, keyword: string): readonly Known[] {
    for (let at = 1; at < body.operandCount(value); at++) {
      const label = body.label(value, at);
      const given = (): readonly Known[] => this.of(body, body.operand(value, at));
      if (label === keyword || (label === "" && at === position + 1)) return given();
      if (label === SPREAD_KEYWORDS) return under(given(), [keyword]);
      if (label === SPREAD && at <= position + 1) return under(given(), [`${position + 1 - at}`]);
    }
    return [];
  }

  /** Reads `subject` once for each loop round and caller that it depends on, so that what `use` reads goes with it. */
  inEachCase<T>(subject: () => readonly Known[], use: (values: readonly Known[]) => T[], room = MOST_CASES): T[] {
    this.known.clear();
    const { values, choice } = this.withChoice(subject);
    if (!choice || choice.count > room) return use(values);
    const found = Array.from({ length: choice.count }, (_, index) => {
      this.chosen.set(choice.id, index);
      return this.inEachCase(subject, use, room / choice.count);
    });
    this.chosen.delete(choice.id);
    this.known.clear();
    return found.flat();
  }

  private withChoice(subject: () => readonly Known[]): { values: readonly Known[]; choice: Values["firstChoice"] } {
    this.firstChoice = undefined;
    return { values: subject(), choice: this.firstChoice };
  }

  private choose<T>(id: string, alternatives: readonly T[]): readonly T[] {
    const index = this.chosen.get(id);
    if (index === undefined && alternatives.length > 1) this.firstChoice ??= { id, count: alternatives.length };
    return index === undefined ? alternatives : alternatives.slice(index, index + 1);
  }

  of(body: Body, value: Value): readonly Known[] {
    if (value === NONE) return [];
    if (this.depth > DEEPEST) return [ANY];
    const id = `${body.index} ${value}`;
    return memo(this.known, id, () => {
      // A value that depends on itself adds nothing the second time round.
      this.known.set(id, []);
      this.depth++;
      const own = this.compute(body, value);
      const additions = containers(own).length > 0 ? (this.added.get(variableOf(body, value)) ?? []) : [];
      const more = additions.flatMap((one) =>
        one.isMany ? elements(this.of(one.body, one.value)) : this.of(one.body, one.value),
      );
      this.depth--;
      return limited(more.length > 0 ? [...own, listOf(more)] : own);
    });
  }

  private survey(body: Body, value: Value): void {
    const [op, text, count] = [body.op(value), body.text(value), body.operandCount(value)];
    const last = { body, value: count > 0 ? body.operand(value, count - 1) : NONE };
    if (op === Op.call) this.calls.push({ body, value });
    if (op === Op.writeName) addTo(this.written, text, last);
    if (op === Op.store && body.detail(value) === Access.member) addTo(this.written, `.${text}`, last);
    if (op === Op.return) addTo(this.written, `${shortName(body.info.name)}()`, last);
    const adds =
      op === Op.call
        ? /\.(?:append|insert|add|extend)$/.test(text)
        : op === Op.operation && text === PythonOperation.add;
    if (adds && count > 1)
      addTo(this.added, variableOf(body, body.operand(value, 0)), { ...last, isMany: text.endsWith("extend") });
  }

  private named(name: string): Known[] {
    return this.written.get(name)?.flatMap(({ body, value }) => this.of(body, value)) ?? [ANY];
  }

  private compute(body: Body, value: Value): readonly Known[] {
    const op = body.op(value);
    const constant = op === Op.constant ? body.constant(value) : this.fixed?.({ body, value });
    if (constant) return constant.literal === Literal.null ? [] : [constant.text];
    const operand = (at: number): readonly Known[] => this.of(body, body.operand(value, at));
    const operands = (): (readonly Known[])[] =>
      Array.from({ length: body.operandCount(value) }, (_, at) => operand(at));
    switch (op) {
      case Op.copy:
      case Op.refine:
        return operand(0);
      case Op.phi:
        return operands().flat();
      case Op.readName:
        return this.named(body.text(value));
      case Op.parameter:
        return this.passed(body, value);
      case Op.load:
        return body.detail(value) === Access.element
          ? under(operand(0), operand(1))
          : this.named(`.${body.text(value)}`);
      case Op.allocate:
        return [display(body, value, operands())];
      case Op.operation:
        if (body.text(value) === PythonOperation.each)
          return this.choose(`${body.index} ${value}`, elements(operand(0)));
        return operation(body.text(value), body.detail(value), operands());
      case Op.call:
        return this.call(body, value, operands());
      default:
        return [ANY];
    }
  }

  private passed(body: Body, index: number): Known[] {
    const { name, receiver, parameters } = body.info;
    const own = shortName(name.replace(/\.__init__$/, ""));
    const { name: keyword, constantDefault } = parameters[index];
    const callers = this.calls.filter((call) => shortName(call.body.text(call.value)) === own);
    const given = this.choose(`${body.index}`, callers).flatMap((call) =>
      this.argument(call, index - (receiver ? 1 : 0), keyword),
    );
    if (constantDefault?.literal === Literal.string) given.push(constantDefault.text);
    return given.length > 0 ? given : [ANY];
  }

  private call(body: Body, value: Value, [receiver, ...given]: (readonly Known[])[]): readonly Known[] {
    const name = shortName(body.text(value));
    const isOnValue = body.detail(value) === CallForm.method && receiver.some((one) => one !== ANY);
    const all = isOnValue ? [receiver, ...given] : given;
    if (this.written.has(`${name}()`) && !isOnValue) return this.named(`${name}()`);
    if (name === "join" && isOnValue)
      return containers(given[0] ?? []).flatMap(({ entries }) =>
        joined(
          entries.map((entry) => entry.value),
          textsIn(receiver)[0],
        ),
      );
    if (name.endsWith("glob")) return [listOf(joined(all, "/"))];
    if (PATH_JOINS.test(name)) return joined(all, "/");
    if (UNCHANGED.test(name)) return all[0] ?? [ANY];
    if (name === "with_name") return joined([[ANY], ...given], "/");
    if (name === "format") return filled(receiver, /\{[^{}]*\}/, given);
    if (name === "split" && isOnValue && given.length === 0)
      return [listOf(textsIn(receiver).flatMap((text) => text.trim().split(/\s+/)))];
    if (name === "replace" && given.length === 2)
      return textsIn(receiver).map((text) =>
        text.replaceAll(textsIn(given[0])[0] ?? ANY, () => textsIn(given[1])[0] ?? ANY),
      );
    if (name === "values") return [listOf(under(receiver, [ANY]))];
    if (name === "dict")
      return [{ entries: given.map((one, at) => ({ key: [body.label(value, at + 1)], value: one })) }];
    if (name !== "items") return [ANY];
    const pairs = containers(receiver).flatMap(({ entries }) => entries);
    return [listOf(pairs.map(({ key = [], value: held }) => ({ entries: [{ value: key }, { value: held }] })))];
  }
}

/** What the states of one variable have in common. A comprehension's list has no variable, and is one state. */
function variableOf(body: Body, value: Value): string {
  if (body.op(value) === Op.readName) return `0 ${body.text(value)}`;
  return `${body.index} ${body.variable(value)?.name ?? value}`;
}

function display(body: Body, value: Value, parts: (readonly Known[])[]): Container {
  const entries: Container["entries"][number][] = [];
  for (let at = 0; at < parts.length; at++) {
    if (body.label(value, at) !== "") entries.push({ value: elements(parts[at]) });
    else
      entries.push(body.text(value) === "dict" ? { key: parts[at], value: parts[++at] ?? [] } : { value: parts[at] });
  }
  return { entries };
}
