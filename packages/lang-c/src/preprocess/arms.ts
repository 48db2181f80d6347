/** Lays the arms of an undecided `#if` out as one run of tokens that parses. */
import { type Alternative, Writer } from "./choice.ts";
import type { Output, Position, Scope } from "./output.ts";
import { append, cover, type Piece, spell, withArm } from "./piece.ts";
import {
  ASSIGNMENTS,
  BINARY_OPERATORS,
  endsOperand,
  isBalanced,
  isExpression,
  isSpecifiers,
  nesting,
  outermost,
  splitAt,
  startsOperand,
} from "./shapes.ts";
import type { Arm } from "./token.ts";

/** A choice nests once for each arm, and the stages after this one recurse over it. */
const MAX_CHOICE_ARMS = 32;

export interface Layout {
  /** The index of the only arm that is kept whole, if they do not all fit. */
  readonly only: number | undefined;
  /** The code that is left out. */
  readonly skipped: readonly (readonly Piece[])[];
}

type Tokens = readonly Piece[];

const lastOf = (tokens: Tokens) => tokens[tokens.length - 1];

/** Whether an `else` may follow these statements, which begin with one. */
function takesElse(tokens: Tokens): boolean {
  return outermost(tokens).every((i) => tokens[i].text !== "else" || tokens[i + 1]?.text === "if");
}

/** Whether values stand here, and not parameters or specifiers. */
function holdsValues(scope: Scope): boolean {
  for (let inner: Scope | undefined = scope; inner; inner = inner.parent) {
    if (inner.kind === "members") return false;
    if (inner.inFunction || inner.kind === "initialiser" || inner.kind === "subscript" || inner.after === "=")
      return true;
  }
  return false;
}

/** The place of one `#if`: the output ends just before it. Each `join…` either writes all arms or does nothing. */
class Site {
  private readonly output: Output;
  /** Those that have tokens. */
  private readonly arms: readonly Alternative[];
  private readonly start: number;
  private readonly scope: Scope;
  private readonly position: Position;
  private readonly before: Piece | undefined;
  private readonly following: Piece | undefined;
  private readonly outer: Arm | undefined;
  private readonly writer: Writer;

  constructor(output: Output, arms: readonly Alternative[], following: Piece | undefined, outer: Arm | undefined) {
    this.output = output;
    this.arms = arms;
    this.start = output.tokens.length;
    this.scope = output.scopeAt(this.start);
    this.position = output.positionAt(this.start);
    this.before = output.tokens.at(-1);
    this.following = following;
    this.outer = outer;
    const at = cover(arms[0].tokens[0].at, lastOf(arms[arms.length - 1].tokens).at);
    this.writer = new Writer(output.tokens, at, undefined, outer);
  }

  join(): boolean {
    if (this.arms.length === 1) return this.fitsAlone(this.arms[0].tokens) && this.concatenate();
    if (!this.arms.every(({ tokens }) => isBalanced(tokens))) return false;
    return (
      this.joinStatements() ||
      this.joinBodies() ||
      this.joinElses() ||
      this.joinOperations() ||
      this.joinValues() ||
      this.joinRows()
    );
  }

  /** Keeps the likely arm, and before it the whole statements with which the others begin. */
  keepOnly(likely: Tokens): Tokens[] {
    const salvages = this.position === "boundary" && (likely.at(0) ?? this.following)?.text !== "else";
    const others = this.arms.filter(({ tokens }) => tokens !== likely);
    const lengths = others.map(({ tokens }) =>
      salvages && tokens[0].text !== "else" ? (this.measure(tokens).ends.at(-1) ?? 0) : 0,
    );
    for (const [i, { tokens }] of others.entries()) append(this.output.tokens, tokens.slice(0, lengths[i]));
    append(this.output.tokens, likely);
    const valued = this.position === "inside" && holdsValues(this.scope);
    return others
      .map(({ tokens }, i) => tokens.slice(lengths[i]))
      .filter((rest) => rest.length > 0 && !isSpecifiers(rest, valued));
  }

  /** Tries the tokens in place: where their statements or declarations end, and what could follow the last token. */
  private measure(tokens: Tokens): { ends: number[]; position: Position; scope: Scope } {
    const { output, start } = this;
    append(output.tokens, tokens);
    const ends: number[] = [];
    for (let length = 1, loops = 0; length <= tokens.length; length++) {
      if (output.scopeAt(start + length) !== this.scope) continue;
      const { text } = tokens[length - 1];
      const next = tokens.at(length)?.text;
      if (text === "do") loops++;
      if ((text !== ";" && text !== "}") || next === "else" || output.positionAt(start + length) !== "boundary")
        continue;
      if (next === "while" && loops > 0) loops--;
      else ends.push(length);
    }
    const end = start + tokens.length;
    const measured = { ends, position: output.positionAt(end), scope: output.scopeAt(end) };
    output.cut(start);
    return measured;
  }

  private concatenate(): boolean {
    for (const { tokens } of this.arms) append(this.output.tokens, tokens);
    return true;
  }

  /** Whether the only arm with tokens can stay, whichever way the condition goes. */
  private fitsAlone(tokens: Tokens): boolean {
    const { before, following } = this;
    const [first, last] = [tokens[0], lastOf(tokens)];
    if (tokens.reduce((depth, token) => depth + nesting(token), 0) !== 0) return false;
    const closed = following !== undefined && !startsOperand(following);
    if (this.position !== "inside" || !before) {
      const { position, scope } = this.measure(tokens);
      if (scope.kind !== this.scope.kind) return false;
      return position !== "inside" || following?.text === ";" || (scope.inFunction && !endsOperand(last));
    }
    if (last.text === ";") return false;
    if (first.kind === "string" && (before.kind === "string" || !endsOperand(before))) {
      if (last.kind === "string" || before.kind === "string") return true;
    }
    // An operand after an operand is the second of two alternatives, each under its own `#if`.
    if (endsOperand(before)) {
      const continues = first.text === "," || first.text === "=" || BINARY_OPERATORS.has(first.text);
      return continues && (endsOperand(last) || last.text === ",");
    }
    return !endsOperand(last) || closed;
  }

  private joinStatements(): boolean {
    if (this.position === "inside") return false;
    const { arms } = this;
    const chained = arms.every(
      ({ tokens }, i) =>
        i === 0 ||
        tokens[0].text !== "else" ||
        (arms[i - 1].tokens[0].text === "else" && takesElse(arms[i - 1].tokens)),
    );
    if (!chained) return false;
    if (arms.every(({ tokens }) => lastOf(tokens).text === "else" && tokens[0].text !== "else"))
      return this.concatenate();
    const whole =
      this.position === "boundary" && arms.every(({ tokens }) => this.measure(tokens).position === "boundary");
    return whole && this.concatenate();
  }

  private joinBodies(): boolean {
    const bodies = this.arms.map(({ tokens }) => tokens);
    const ofFunction =
      this.scope.kind === "file" && this.before?.text === ")" && bodies.every(([{ text }]) => text === "{");
    return (this.position === "body" || ofFunction) && this.embrace([], bodies);
  }

  private joinElses(): boolean {
    const { arms } = this;
    if (this.following?.text === "else" || !arms.every(({ tokens }) => tokens[0].text === "else")) return false;
    return this.embrace(
      [withArm(arms[0].tokens[0], this.outer)],
      arms.map(({ tokens }) => tokens.slice(1)),
    );
  }

  /** `if (…)`, `else` and the head of a function govern one statement, so the arms' first ones share a pair of braces. */
  private embrace(head: Tokens, bodies: readonly Tokens[]): boolean {
    const out = this.output.tokens;
    const ends = bodies.map((tokens) => this.measure(tokens).ends);
    if (!bodies.every((tokens, i) => ends[i].at(-1) === tokens.length)) return false;
    append(out, head);
    this.writer.punctuate("{");
    for (const [i, tokens] of bodies.entries()) append(out, tokens.slice(0, ends[i][0]));
    this.writer.punctuate("}");
    for (const [i, tokens] of bodies.entries()) append(out, tokens.slice(ends[i][0]));
    return true;
  }

  /** Arms such as `|| x` or `x &&` chain. */
  private joinOperations(): boolean {
    if (this.position !== "inside" || !this.before || !holdsValues(this.scope)) return false;
    const isOperator = ({ text }: Piece) => BINARY_OPERATORS.has(text) && !"*?:".includes(text);
    const fits = endsOperand(this.before)
      ? (tokens: Tokens) => isOperator(tokens[0]) && isExpression(tokens.slice(1))
      : (tokens: Tokens) => isOperator(lastOf(tokens)) && isExpression(tokens.slice(0, -1));
    return this.arms.every(({ tokens }) => fits(tokens)) && this.concatenate();
  }

  /** Expressions, or lists of as many expressions each, become choices, so that what follows keeps its position. */
  private joinValues(): boolean {
    const { arms, before, following, scope } = this;
    const model = arms[0].tokens;
    const lead = model[0].text === "," ? "," : "";
    const tail = model.length > 1 && /^[,;]$/.test(lastOf(model).text) ? lastOf(model).text : "";
    if (!before || arms.length > MAX_CHOICE_ARMS || !(holdsValues(scope) || before.text === "=")) return false;
    if (!lead && this.position === "inside" && !this.takesValue(before)) return false;
    if (
      !tail &&
      following &&
      (following.kind !== "punctuator" || following.text === "{" || ASSIGNMENTS.has(following.text))
    ) {
      return false;
    }
    if (!arms.every(({ tokens }) => (!lead || tokens[0].text === lead) && (!tail || lastOf(tokens).text === tail)))
      return false;
    const lists = arms.map(({ tokens }) => splitAt(tokens.slice(lead.length, tokens.length - tail.length), ","));
    const count = lists[0].length;
    if (!lists.every((list) => list.length === count && list.every(isExpression))) return false;
    // Outside brackets, a comma may begin another declarator, and among enumerators it does begin a name.
    const listed = scope.kind === "initialiser" || scope.kind === "parentheses";
    if (!listed && (lead || count > 1 || before.text === "," || (scope.kind === "enumerators" && before.text === "{")))
      return false;

    this.writer.punctuate(lead);
    for (let column = 0; column < count; column++) {
      if (column > 0) this.writer.punctuate(",");
      const values = arms.map(({ condition }, i) => ({ tokens: lists[i][column], condition }));
      const [{ tokens }] = values;
      if (values.some((value) => spell(value.tokens) !== spell(tokens))) this.writer.expressions(values);
      else for (const token of tokens) this.output.tokens.push(withArm(token, this.outer));
    }
    this.writer.punctuate(tail);
    return true;
  }

  private takesValue(before: Piece): boolean {
    if (before.text === ")") return !this.output.scopeAt(this.start - 1).afterName;
    if (before.text === "*") return this.scope.kind !== "block";
    return !endsOperand(before) && before.text !== "." && before.text !== "->";
  }

  /** Enumerators, and the rows of a table, whose order matters to nothing else. */
  private joinRows(): boolean {
    const { arms, scope, output } = this;
    const separated = (token: Piece | undefined) => token?.text === "," || token?.text === "{";
    if (!separated(this.before) && arms.some(({ tokens }) => tokens[0].text !== ",")) return false;
    const isRow = (row: Tokens) => row.length === 0 || "{.[".includes(row[0].text);
    const rows =
      scope.kind === "initialiser" && (scope.array || arms.every(({ tokens }) => splitAt(tokens, ",").every(isRow)));
    if (!rows && scope.kind !== "enumerators") return false;
    for (const { tokens } of arms) {
      const open = separated(output.tokens.at(-1));
      if (!open && tokens[0].text !== ",") this.writer.punctuate(",");
      append(output.tokens, open && tokens[0].text === "," ? tokens.slice(1) : tokens);
    }
    return true;
  }
}

/** Appends the arms to the output. `following` is the token after `#endif`, and `outer` the arm around the `#if`. */
export function layOut(
  output: Output,
  arms: readonly Alternative[],
  likely: number,
  following: Piece | undefined,
  outer: Arm | undefined,
): Layout {
  const filled = arms.filter(({ tokens }) => tokens.length > 0);
  const site = filled.length > 0 ? new Site(output, filled, following, outer) : undefined;
  if (!site || site.join()) return { only: undefined, skipped: [] };
  // Where several platforms each have their own piece of a construct, the code needs one of them.
  const needed = filled.length > 1 && filled.every(({ tokens }) => !isSpecifiers(tokens, false));
  const only = arms[likely].tokens.length === 0 && needed ? arms.indexOf(filled[0]) : likely;
  return { only, skipped: site.keepOnly(arms[only].tokens) };
}
