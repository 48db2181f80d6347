/** The targets of a `meson.build`. Every branch counts, and a variable has all the values that it is given. */
import { ANY, type BuildFile, lineAt, pathFrom, type Target } from "./target.ts";

const TOKEN = /#.*|'''[\s\S]*?'''|'(?:[^'\\\n]|\\.)*'|\w+|\+=|[=!<>]=|\n|\S/g;
const MAKERS: Readonly<Record<string, Target["kind"]>> = {
  extension_module: "extension",
  shared_library: "library",
  shared_module: "library",
  both_libraries: "library",
  library: "library",
};
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
/** These bound the work on a file whose values double at each line, or whose brackets never end. */
const MOST_TEXTS = 2000;
const DEEPEST = 100;

interface Value {
  readonly texts: readonly string[];
  readonly isList?: boolean;
}
interface Argument extends Value {
  readonly keyword?: string;
}

const UNKNOWN: Value = { texts: [ANY] };
const listOf = (values: readonly Value[]): Value => ({
  texts: [...new Set(values.flatMap(({ texts }) => texts))].slice(0, MOST_TEXTS),
  isList: true,
});

function joined(left: Value, right: Value, between: string): Value {
  if (left.isList || right.isList) return listOf([left, right]);
  const texts = left.texts.flatMap((start) => right.texts.map((end) => `${start}${between}${end}`));
  return { texts: texts.slice(0, MOST_TEXTS).map((text) => (text.length > 1000 ? ANY : text)) };
}

class Reader {
  readonly targets: Target[] = [];
  /** Where the first bracket that is never closed stands. */
  unclosed?: number;
  private readonly variables = new Map<string, Value>();
  private readonly tokens: RegExpExecArray[];
  private at = 0;
  private depth = 0;

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {
    this.tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith("#"));
    while (this.at < this.tokens.length) this.statement();
  }

  private peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.[0] ?? "";
  }

  private take(token: string): boolean {
    return this.peek() === token && ++this.at > 0;
  }

  private statement(): void {
    const [first, second] = [this.peek(), this.peek(1)];
    if (first === "foreach" && this.peek(2) === ":") {
      this.at += 3;
      this.variables.set(second, { texts: this.expression().texts });
    } else if (second === "=" || second === "+=") {
      this.at += 2;
      const value = this.expression();
      const earlier = second === "+=" ? this.variables.get(first) : undefined;
      this.variables.set(first, earlier ? joined(earlier, value, "") : value);
    } else this.expression();
  }

  private expression(): Value {
    let value = this.term();
    for (let operator = this.peek(); this.take("+") || this.take("/"); operator = this.peek())
      value = joined(value, this.term(), operator === "/" ? "/" : "");
    return value;
  }

  private term(): Value {
    let value = this.primary();
    while (this.take(".")) value = this.primary();
    return value;
  }

  private primary(): Value {
    const { 0: token, index } = this.tokens[this.at++] ?? { 0: "", index: 0 };
    if (token.startsWith("'")) return { texts: [token.replace(/^'+|'+$/g, "").replace(/@\w+@/g, ANY)] };
    if (Object.hasOwn(CLOSERS, token)) {
      const inner = this.argumentsUpTo(CLOSERS[token], index);
      return token === "(" ? (inner[0] ?? UNKNOWN) : listOf(inner);
    }
    if (!/^\w/.test(token) || !this.take("(")) return this.variables.get(token) ?? UNKNOWN;
    const given = this.argumentsUpTo(")", index);
    if (Object.hasOwn(MAKERS, token)) this.addTarget(MAKERS[token], given, index);
    if (token === "join_paths" && given.length > 0) return given.reduce((left, right) => joined(left, right, "/"));
    return token === "files" ? listOf(given) : UNKNOWN;
  }

  private argumentsUpTo(closer: string, start: number): Argument[] {
    const given: Argument[] = [];
    if (++this.depth > DEEPEST) this.at = this.tokens.length;
    while (!this.take(closer)) {
      if (this.at >= this.tokens.length) {
        this.unclosed = start;
        break;
      }
      if (this.take(",") || this.take("\n")) continue;
      const keyword = this.peek(1) === ":" ? this.peek() : undefined;
      if (keyword) this.at += 2;
      while (this.take("\n"));
      given.push({ ...this.expression(), keyword });
    }
    this.depth--;
    return given;
  }

  private addTarget(kind: Target["kind"], [names, ...rest]: readonly Argument[], index: number): void {
    const { file } = this;
    const sources = listOf(rest.filter(({ keyword = "sources" }) => keyword === "sources")).texts;
    const folder = rest.find(({ keyword }) => keyword === "subdir")?.texts[0] ?? "";
    const packages = folder.replace(/^.*\*/, "").split("/").filter(Boolean);
    for (const name of names?.texts.filter((text) => !text.includes(ANY)) ?? []) {
      const paths = sources.map((source) => pathFrom(file, source));
      this.targets.push({
        kind,
        name: [...packages, name].join("."),
        sources: paths,
        file,
        line: lineAt(this.text, index),
      });
    }
  }
}

export function readMeson(file: string, text: string): BuildFile {
  const { targets, unclosed } = new Reader(file, text);
  if (unclosed === undefined) return { targets };
  return { targets, problem: { message: "a bracket is never closed", line: lineAt(text, unclosed) } };
}
