/** The names that the expander treats in a way of their own. */
import type { Input } from "./input.ts";
import { type Piece, painted, piece, quote, SPACED } from "./piece.ts";

export function literalFor(name: Piece, kind: "number" | "string", text: string): Piece {
  return piece(kind, text, name.at, name.definedAt, name.arm, name.flags & SPACED);
}

/** What a macro that tells its own place stands for. Any other name stands for itself. */
export function placeLiteral(name: Piece): Piece {
  const { file, line } = name.at;
  switch (name.text) {
    case "__LINE__":
      return literalFor(name, "number", String(line));
    case "__FILE__":
      return literalFor(name, "string", quote(file));
    case "__FILE_NAME__":
      return literalFor(name, "string", quote(file.slice(file.lastIndexOf("/") + 1)));
    default:
      return name;
  }
}

/** In a condition, copies the operand of `defined` or the `<name>` of `__has_include`, whose words are not expanded. */
export function keepOperand(operator: string, input: Input, out: Piece[]): void {
  if (operator !== "defined" && !operator.startsWith("__has_include")) return;
  const copy = () => {
    const token = input.next();
    if (token) out.push(painted(token));
    return token;
  };
  if (input.peek()?.text === "(") copy();
  if (operator === "defined") copy();
  else if (input.peek()?.text === "<") while ((copy()?.text ?? ">") !== ">");
}
