/** Warns where a valid query probably asks something else than its goal does. The goal is read by its English words. */
import type { RelationshipType } from "@dtg/export";
import { child, descendants, nameOf, only, type Query, subtrees } from "../syntax/tree.ts";
import { branchesOf, finalBody } from "./query-guard.ts";
import type { Shape, Step } from "./schema-guard.ts";

const MANY_STEPS =
  /\b(reach\w*|transitive\w*|indirect\w*|eventual\w*|ultimate\w*|ends? up|chains?|lineage|ancestors?|descendants?|(up|down)stream|flows? (in)?to|comes? from|any depth)\b/;
const ONE_STEP = /\b(direct|directly|immediate|immediately|(one|single) (hop|step))\b/;
const DATA = /\b(data|values?|flows?|taint\w*|parameters?|arguments?|variables?|lineage|inputs?)\b/;
const CALLS = /\b(calls?|called|callers?|callees?|calling|invok\w+)\b/;
const LIST = /\b(which|list|show|find|name|what|who|where)\b/;
const NUMBER = /\b(how (many|often)|count\w*|numbers?|total|most|fewest|whether)\b/;

/** The words that ask for what points at the named node, and those that ask for what it points at. */
const WAYS: readonly (readonly [RelationshipType, inward: RegExp, outward: RegExp])[] = [
  [
    "CALLS",
    /\b(callers?|(who|what|that|which|functions?|methods?)( \w+ly)? (calls?|invokes?) \S+)/,
    /\b(callees?|called (by|from)|(does|do|can) \S+( \w+ly)? (call|invoke))\b/,
  ],
  [
    "TRANSFORMS",
    /\b(comes? from|came from|origins?|originates?|upstream|sources? of|what (flows into|reaches|affects))\b/,
    /\b(go|goes|ends? up|downstream|(affected|reached) (by|from)|(does|can|may) \S+ (reach|affect|flow))\b/,
  ],
  [
    "EXTENDS",
    /\b(subclass\w*|descendants?|children|(what|that|which|classes) (extends?|inherits?))\b/,
    /\b(superclass\w*|bases?|ancestors?|parents?|does \S+ (extend|inherit))\b/,
  ],
];

export function warningsFor(query: Query, shape: Shape, stated = ""): string[] {
  const goal = stated.toLowerCase();
  const along = (type: RelationshipType) => shape.steps.filter(({ types }) => types.includes(type));
  const [data, calls] = [along("TRANSFORMS"), along("CALLS")];
  const warnings: string[] = [];

  for (const [type, inward, outward] of WAYS) {
    const steps = along(type);
    if (steps.length === 1 && steps[0].most === 1 && MANY_STEPS.test(goal) && !ONE_STEP.test(goal)) {
      const length = query.dialect === "embedded" ? "* SHORTEST 1..30" : "*1..30";
      warnings.push(`the goal suggests any number of steps, but the query takes one; write [:${type}${length}]`);
    }
    if (inward.test(goal) === outward.test(goal)) continue;
    const [wanted, opposite] = inward.test(goal) ? (["to", "from"] as const) : (["from", "to"] as const);
    const ways = steps.map((step) => wayOf(step, shape));
    if (ways.includes(opposite) && !ways.includes(wanted))
      warnings.push(`the goal suggests ${type} ${wanted} the named node, but the arrow leads ${opposite} it`);
  }
  if (calls.length > 0 && data.length === 0 && DATA.test(goal) && !CALLS.test(goal))
    warnings.push("the goal is about data, but CALLS says only who calls whom; data moves along TRANSFORMS");
  if (data.length > 0 && calls.length === 0 && CALLS.test(goal) && !DATA.test(goal))
    warnings.push("the goal is about calls, but TRANSFORMS follows data; calls are CALLS between Functions");
  if (LIST.test(goal) && !NUMBER.test(goal) && returnsOnlyCounts(query))
    warnings.push("the goal asks which, but the query returns only how many; return their names");
  if (data.some(({ most }) => most > 1))
    warnings.push("a path of TRANSFORMS may return to the wrong call or field; source-to-sink (flow) is precise");
  return warnings;
}

/** Whether a step leads to the one end that the query names, or from it. */
function wayOf({ left, right, direction }: Step, { anchors }: Shape): "to" | "from" | undefined {
  if (direction === "either" || anchors.has(left) === anchors.has(right)) return undefined;
  return anchors.has(left) === (direction === "right") ? "from" : "to";
}

function returnsOnlyCounts({ tree }: Query): boolean {
  const items = branchesOf(tree).flatMap((branch) => child(finalBody(branch), "returnItems") ?? []);
  return items.every(
    (list) =>
      subtrees(list).length > 0 &&
      subtrees(list).every((item) => {
        const [expression] = subtrees(item);
        const call = only(expression, "functionInvocation");
        return call
          ? nameOf(descendants(call, "functionName")[0]).toLowerCase() === "count"
          : only(expression, "countStar");
      }),
  );
}
