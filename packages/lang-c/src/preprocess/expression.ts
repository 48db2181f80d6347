/** Evaluates the expanded tokens of an `#if` in 64-bit arithmetic, where some operands are not known. */
import { and, atom, either, type Formula, idOf, not, or } from "./formula.ts";
import { hashPair, hashText } from "./hash.ts";
import { type Piece, spell } from "./piece.ts";
import { LIKELY_VALUES } from "./system.ts";

/** Parentheses and prefix operators are parsed by recursion. The standard asks for 63 levels. */
const MAX_EXPRESSION_DEPTH = 200;
/** Stands for a version later than any that a program compares with. */
const RECENT = 2n ** 62n;

export interface Oracle {
  defined(name: string): Formula;
  /** Whether the name, which is left after expansion, is known not to be a macro. */
  isUndefined(name: string): boolean;
  hasInclude(operand: readonly Piece[], next: boolean): Formula;
}

interface Value {
  /** If it is open, what it is in the likely configuration. */
  readonly number: bigint;
  readonly unsigned: boolean;
  /** Names an open value; 0 if it is known. */
  readonly id: number;
  readonly truth: Formula;
  /** The unknown macro that it is the value of. */
  readonly name?: string;
}

class Malformed {}

const PRECEDENCE = new Map<string, number>();
for (const [index, level] of ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"].entries()) {
  for (const operator of level.split(" ")) PRECEDENCE.set(operator, index + 1);
}

const ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };

function value(raw: bigint, unsigned: boolean, id: number): Value {
  const number = unsigned ? BigInt.asUintN(64, raw) : BigInt.asIntN(64, raw);
  return { number, unsigned, id, truth: id === 0 ? number !== 0n : atom(id, number !== 0n) };
}

function fromTruth(truth: Formula): Value {
  if (typeof truth === "boolean") return value(BigInt(truth), false, 0);
  return { number: BigInt(truth.likely), unsigned: false, id: truth.id, truth };
}

function derive(operator: string, left: Value, right: Value): number {
  if (left.id === 0 && right.id === 0) return 0;
  const key = (operand: Value) => operand.id || hashText(String(operand.number));
  return hashPair(hashPair(hashText(operator), key(left)), key(right));
}

function parseInteger(text: string): Value {
  const match = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)((?:u|l|wb|i64){0,3})$/i.exec(text.replaceAll("'", ""));
  if (!match) throw new Malformed();
  const number = BigInt(/^0\d/.test(match[1]) ? `0o${match[1]}` : match[1]);
  return value(number, /u/i.test(match[2]) || number >= 2n ** 63n, 0);
}

function parseCharacter(text: string): Value {
  const units = text.slice(text.indexOf("'") + 1, -1).match(/\\[xu][\da-f]{1,8}|\\[0-7]{1,3}|\\?./gisu) ?? [];
  let number = 0n;
  for (const unit of units) {
    let code = unit.codePointAt(0) ?? 0;
    if (/^\\[xu]./i.test(unit)) code = Number.parseInt(unit.slice(2), 16);
    else if (/^\\[0-7]/.test(unit)) code = Number.parseInt(unit.slice(1), 8);
    else if (unit.startsWith("\\")) code = ESCAPES[unit[1]] ?? unit.charCodeAt(1);
    number = BigInt.asUintN(64, (number << 8n) | BigInt(code));
  }
  return value(text.startsWith("'") && units.length === 1 ? BigInt.asIntN(8, number) : number, false, 0);
}

/** An unknown macro that is compared with a number is taken for a recent version, unless it names a compiler. */
function asVersion(operand: Value, other: Value, threshold: boolean): Value {
  const { name } = operand;
  if (name === undefined || other.id !== 0 || name.startsWith("_") || LIKELY_VALUES.has(name)) return operand;
  return threshold || name.includes("VERSION") ? value(RECENT, false, operand.id) : operand;
}

/** Every ordering is put as `>=`, so that a test and its opposite share an atom. */
function atLeast(left: Value, right: Value): Formula {
  return arithmetic(">=", asVersion(left, right, true), asVersion(right, left, false)).truth;
}

function binary(operator: string, left: Value, right: Value): Value {
  switch (operator) {
    case "&&":
      return fromTruth(and(left.truth, right.truth));
    case "||":
      return fromTruth(or(left.truth, right.truth));
    case ">=":
      return fromTruth(atLeast(left, right));
    case "<":
      return fromTruth(not(atLeast(left, right)));
    case "<=":
      return fromTruth(atLeast(right, left));
    case ">":
      return fromTruth(not(atLeast(right, left)));
    case "!=":
      return fromTruth(not(binary("==", left, right).truth));
    case "==":
      if (right.truth === false) return fromTruth(not(left.truth));
      return arithmetic(operator, left, right);
    default:
      return arithmetic(operator, left, right);
  }
}

function arithmetic(operator: string, left: Value, right: Value): Value {
  const id = derive(operator, left, right);
  if (operator === "<<" || operator === ">>") {
    const count = operator === "<<" ? right.number : -right.number;
    return value(left.number << (count > 64n ? 64n : count < -64n ? -64n : count), left.unsigned, id);
  }
  const unsigned = left.unsigned || right.unsigned;
  const a = unsigned ? BigInt.asUintN(64, left.number) : left.number;
  const b = unsigned ? BigInt.asUintN(64, right.number) : right.number;
  switch (operator) {
    case "==":
      return value(BigInt(a === b), false, id);
    case ">=":
      return value(BigInt(a >= b), false, id);
    case "+":
      return value(a + b, unsigned, id);
    case "-":
      return value(a - b, unsigned, id);
    case "*":
      return value(a * b, unsigned, id);
    case "&":
      return value(a & b, unsigned, id);
    case "|":
      return value(a | b, unsigned, id);
    case "^":
      return value(a ^ b, unsigned, id);
    default:
      // A quotient by zero is open, so it does no harm in an operand that is not evaluated.
      if (b === 0n) return value(0n, unsigned, id || hashText(`${a}${operator}0`));
      return value(operator === "/" ? a / b : a % b, unsigned, id);
  }
}

class Parser {
  private readonly tokens: readonly Piece[];
  private readonly oracle: Oracle;
  private position = 0;
  private depth = 0;

  constructor(tokens: readonly Piece[], oracle: Oracle) {
    this.tokens = tokens;
    this.oracle = oracle;
  }

  whole(): Formula {
    const { truth } = this.sequence();
    if (this.position < this.tokens.length) throw new Malformed();
    return truth;
  }

  private accept(text: string): boolean {
    if (this.tokens.at(this.position)?.text !== text) return false;
    this.position++;
    return true;
  }

  private take(): Piece {
    if (this.position === this.tokens.length) throw new Malformed();
    return this.tokens[this.position++];
  }

  private expect(text: string): void {
    if (!this.accept(text)) throw new Malformed();
  }

  private nested(parse: () => Value): Value {
    if (++this.depth > MAX_EXPRESSION_DEPTH) throw new Malformed();
    const result = parse();
    this.depth--;
    return result;
  }

  private sequence(): Value {
    let result = this.conditional();
    while (this.accept(",")) result = this.conditional();
    return result;
  }

  private conditional(): Value {
    const test = this.operation(1);
    if (!this.accept("?")) return test;
    const first = this.nested(() => this.sequence());
    this.expect(":");
    const second = this.nested(() => this.conditional());
    const taken = test.number !== 0n ? first : second;
    const unsigned = first.unsigned || second.unsigned;
    if (test.id === 0) return value(taken.number, unsigned, taken.id);
    const id = hashPair(idOf(test.truth), derive(":", first, second) || hashText(`${first.number}:${second.number}`));
    const { number } = value(taken.number, unsigned, id);
    return { number, unsigned, id, truth: either(test.truth, first.truth, second.truth) };
  }

  private operation(lowest: number): Value {
    let left = this.unary();
    for (;;) {
      const operator = this.tokens.at(this.position)?.text ?? "";
      const precedence = PRECEDENCE.get(operator) ?? 0;
      if (precedence < lowest) return left;
      this.position++;
      left = binary(operator, left, this.operation(precedence + 1));
    }
  }

  private unary(): Value {
    const token = this.take();
    if (token.kind === "number") return parseInteger(token.text);
    if (token.kind === "character") return parseCharacter(token.text);
    if (token.kind === "identifier") return this.identifier(token.text);
    if (token.text === "(") {
      const inner = this.nested(() => this.sequence());
      this.expect(")");
      return inner;
    }
    const operand = this.nested(() => this.unary());
    if (token.text === "+") return operand;
    if (token.text === "!") return fromTruth(not(operand.truth));
    if (token.text === "-") return arithmetic("-", value(0n, false, 0), operand);
    if (token.text === "~") return arithmetic("^", value(-1n, false, 0), operand);
    throw new Malformed();
  }

  private identifier(name: string): Value {
    if (name === "defined") {
      const enclosed = this.accept("(");
      const operand = this.take();
      if (operand.kind !== "identifier") throw new Malformed();
      if (enclosed) this.expect(")");
      return fromTruth(this.oracle.defined(operand.text));
    }
    if (this.accept("(")) return this.call(name);
    if (name === "true" || name === "false") return fromTruth(name === "true");
    if (this.oracle.isUndefined(name)) return fromTruth(false);
    const { number, id, truth } = value(LIKELY_VALUES.get(name) ?? 0n, false, hashText(name));
    return { number, unsigned: false, id, truth: and(this.oracle.defined(name), truth), name };
  }

  /** A question to the compiler, or a macro of a header that is missing. */
  private call(name: string): Value {
    const from = this.position;
    for (let depth = 1; depth > 0; ) {
      const { text } = this.take();
      if (text === "(") depth++;
      else if (text === ")") depth--;
    }
    const operand = this.tokens.slice(from, this.position - 1);
    if (name.startsWith("__has_include")) return fromTruth(this.oracle.hasInclude(operand, name.endsWith("_next")));
    const likely = /^__has_(c_|cpp_)?attribute$|^__has_builtin$|^__G\w+_PREREQ$/.test(name);
    return value(BigInt(likely), false, hashText(`${name}(${spell(operand)})`));
  }
}

/** Absent if the tokens are not an expression. */
export function evaluate(tokens: readonly Piece[], oracle: Oracle): Formula | undefined {
  try {
    return new Parser(tokens, oracle).whole();
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}
