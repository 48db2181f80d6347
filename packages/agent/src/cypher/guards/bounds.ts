/** The query guard's other half: it writes bounds on depth and rows into the query. */
import type { Draft } from "../syntax/draft.ts";
import {
  child,
  descendants,
  isTree,
  only,
  ownToken,
  type Query,
  quoted,
  refuse,
  subtrees,
  type Tree,
  tokensOf,
} from "../syntax/tree.ts";
import { branchesOf, finalBody } from "./query-guard.ts";

export interface Range {
  readonly least: number;
  /** Infinite if the query sets no bound. */
  readonly most: number;
}

/** Of a `pathLength`, such as `*2..`, or a `quantifier`, such as `+` or `{1,3}`. */
export function rangeOf(repeat: Tree): Range {
  const tokens = tokensOf(repeat);
  const split = tokens.findIndex(({ kind }) => kind === "DOTDOT" || kind === "COMMA");
  const [first, second] = (split < 0 ? [tokens, tokens] : [tokens.slice(0, split), tokens.slice(split)]).map(
    (side) => side.find(({ kind }) => kind === "UNSIGNED_DECIMAL_INTEGER")?.text,
  );
  const fewest = repeat.rule === "pathLength" || tokens[0].kind === "PLUS" ? 1 : 0;
  return { least: Number(first ?? fewest), most: Number(second ?? Number.POSITIVE_INFINITY) };
}

/** Gives what it has cut, as the query wrote it. */
export function boundDepth({ tree, searches }: Query, draft: Draft, depth: number): string[] {
  const cut: string[] = [];
  for (const owner of descendants(tree)) {
    for (const repeat of [...subtrees(owner, "pathLength"), ...subtrees(owner, "quantifier")]) {
      const hops = owner.rule === "parenthesizedPath" ? descendants(owner, "relationshipPattern").length : 1;
      const allowed = Math.floor(depth / Math.max(1, hops));
      const { least, most } = rangeOf(repeat);
      if (least > most) refuse("query", `${quoted(repeat)} is an empty range; put the smaller number first`);
      if (least > allowed || allowed === 0) refuse("query", `${quoted(repeat)} goes past the depth of ${depth} steps`);
      if (most > allowed) cut.push(quoted(repeat));
      const range = [least, Math.min(most, allowed)];
      const search = searches.get(tokensOf(repeat)[0]);
      const length = `*${search ? ` ${search} ` : ""}${range.join("..")}`;
      draft.replace(repeat, repeat.rule === "quantifier" ? `{${range.join(",")}}` : length);
    }
  }
  return cut;
}

/** Lets the database stop early, where that cannot change the first `rows` rows. No more are read in any case. */
export function boundRows({ tree }: Query, draft: Draft, rows: number): void {
  const [union] = descendants(tree, "union");
  const count = (kind: string) => union.children.filter((part) => !isTree(part) && part.kind === kind).length;
  const dropsRepeats = count("UNION") > count("ALL");
  for (const body of branchesOf(tree).flatMap((branch) => finalBody(branch) ?? [])) {
    const limit = child(body, "limit");
    // A branch that was cut among repeats would hide rows, and the answer would not be seen to be cut.
    if (dropsRepeats && !ownToken(body, "DISTINCT")) continue;
    const written = only(child(limit, "expression"), "numberLiteral");
    if (!limit) draft.append(body, ` LIMIT ${rows}`);
    else if (written && Number(tokensOf(written)[0].text) > rows) draft.replace(written, String(rows));
  }
}
