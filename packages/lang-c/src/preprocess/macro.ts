import type { Location } from "@dtg/core/kit";
import { hashText } from "./hash.ts";
import { diagnostic, isSpaced, type Piece, type Report, spell } from "./piece.ts";

export interface Macro {
  readonly kind: "macro";
  /** Equal for the same text at the same place. */
  readonly id: number;
  readonly name: string;
  readonly at: Location;
  /** Absent if it is object-like. The variadic parameter is last. */
  readonly parameters: readonly string[] | undefined;
  readonly variadic: boolean;
  readonly body: readonly Piece[];
  /** For each token of the body, the index of the parameter that it names, or -1. */
  readonly slots: readonly number[];
  /** The body uses `#` or `##`, so the spelling of an argument may matter. */
  readonly spells: boolean;
  /** Equal for definitions that expand alike, wherever they are. */
  readonly signature: string;
  /** The expander computes it, or leaves it as it is. */
  readonly builtin: boolean;
}

export function makeMacro(
  name: string,
  at: Location,
  parameters: readonly string[] | undefined,
  variadic: boolean,
  body: readonly Piece[],
  builtin: boolean,
): Macro {
  const signature = `${parameters ? `(${parameters.join()}${variadic ? "..." : ""})` : ""} ${spell(body)}`;
  const id = hashText(`${at.file}:${at.line}:${at.column}:${name}${signature}`);
  const indexes = parameters?.length ? new Map(parameters.map((parameter, index) => [parameter, index])) : undefined;
  const slots = body.map((token) => indexes?.get(token.text) ?? -1);
  const spells = body.some((token) => token.text === "##" || token.text === "#");
  return { kind: "macro", id, name, at, parameters, variadic, body, slots, spells, signature, builtin };
}

/** Reads what follows `#define`. */
export function parseMacro(tokens: readonly Piece[], at: Location, report: Report): Macro | undefined {
  const reject = (problem: string) => {
    report(diagnostic("warning", "invalid-directive", `This #define is ignored: ${problem}.`, at));
    return undefined;
  };
  const name = tokens.at(0);
  if (name?.kind !== "identifier" || name.text === "defined") return reject("it does not name a macro");
  let parameters: string[] | undefined;
  let variadic = false;
  let next = 1;
  if (tokens[1]?.text === "(" && !isSpaced(tokens[1])) {
    parameters = [];
    for (next = 2; tokens[next]?.text !== ")"; ) {
      if (variadic || (parameters.length > 0 && tokens[next++]?.text !== ","))
        return reject("its parameters are malformed");
      const named = tokens[next]?.kind === "identifier";
      parameters.push(named ? tokens[next++].text : "__VA_ARGS__");
      variadic = tokens[next]?.text === "...";
      if (variadic) next++;
      else if (!named) return reject("its parameters are malformed");
    }
    next++;
  }
  const body = tokens.slice(next);
  if (body[0]?.text === "##" || body.at(-1)?.text === "##") return reject("## lacks an operand");
  return makeMacro(name.text, name.at, parameters, variadic, body, false);
}
