import type { Output } from "./output.ts";
import { append, type Piece } from "./piece.ts";

export interface ArmText {
  readonly tokens: readonly Piece[];
  readonly condition: string;
}

export interface Layout {
  /** Only the likely arm is kept whole. */
  readonly assumed: boolean;
  readonly skipped: readonly (readonly Piece[])[];
}

export function layOut(
  output: Output,
  arms: readonly ArmText[],
  likely: number,
  _following: Piece | undefined,
): Layout {
  const start = output.tokens.length;
  const whole = arms.every(({ tokens }) => {
    append(output.tokens, tokens);
    const end = output.tokens.length;
    const fits =
      output.scopeAt(end) === output.scopeAt(start) &&
      (tokens.length === 0 || /^[;},]$/.test(tokens[tokens.length - 1].text));
    output.cut(start);
    return fits;
  });
  for (const arm of whole ? arms : [arms[likely]]) append(output.tokens, arm.tokens);
  return { assumed: !whole, skipped: [] };
}
