/** Strings built from constants stay constants, so that computed names and keys resolve. */
import {
  type Arguments,
  type Cell,
  type HeapObject,
  integerOf,
  LINK_LIMITS,
  Outcome,
  type Ref,
  type Site,
  UNKNOWN,
} from "@dtg/core/kit";
import { type Python, stringOf } from "./python.ts";
import { asText } from "./text.ts";

/** Only text like this is ever a name or a key; following the rest would cost much and tell nothing. */
const NAME_LIKE = /^[\p{ID_Continue}.:-]*$/u;

const MOST_JOINED = LINK_LIMITS.stringsPerValue - 4;

const CASE_FOLDS = new Map<string, (text: string) => string>([
  ["lower", (text) => text.toLowerCase()],
  ["upper", (text) => text.toUpperCase()],
  ["strip", (text) => text.trim()],
]);

interface Ends {
  readonly prefix: string;
  /** Absent if the prefix is the whole string. */
  readonly suffix?: string;
}

function endsOf(object: HeapObject): Ends {
  if (object.kind === "pattern") return object;
  const text = stringOf(object) ?? integerOf(object)?.toString();
  return text === undefined ? { prefix: "", suffix: "" } : { prefix: text };
}

function joined(py: Python, left: Ends, right: Ends): HeapObject {
  if (left.suffix === undefined && right.suffix === undefined) return py.string(left.prefix + right.prefix);
  const prefix = left.suffix === undefined ? left.prefix + right.prefix : left.prefix;
  return py.linker.heap.pattern(py.types.str, prefix, right.suffix ?? `${left.suffix}${right.prefix}`);
}

/** Adds to `result` the strings that joining these parts may give. */
export function joinStrings(py: Python, site: Site, parts: readonly Ref[], result: Ref): void {
  const { solver } = site.linker;
  const literals = parts.filter(({ constant }) => constant);
  const worthwhile =
    literals.length > 0 && parts.length <= 5 && literals.every(({ constant }) => NAME_LIKE.test(constant?.text ?? ""));
  if (!worthwhile) {
    site.add(result, py.scalar("str"));
    return;
  }
  let sofar: Cell = site.string("").cell;
  parts.forEach((part, index) => {
    const next = index === parts.length - 1 ? result.cell : solver.newCells();
    const right = part.constant ? site.literal(part.constant) : part;
    let made = 0;
    // Too many strings would widen to any string, which says less than their constant ends.
    const ends = (object: HeapObject): Ends => endsOf(part.constant || made++ < MOST_JOINED ? object : UNKNOWN);
    solver.watch(sofar, (left) =>
      site.watch(right, (object) => solver.add(next, joined(py, endsOf(left), ends(object)))),
    );
    sofar = next;
  });
}

/** `template % value` and `template.format(value)`, where the template has one plain placeholder. */
export function fillTemplate(
  py: Python,
  site: Site,
  template: HeapObject,
  placeholder: string,
  value: Ref,
  result: Ref,
): boolean {
  const pieces = stringOf(template)?.split(placeholder);
  if (pieces?.length !== 2 || !pieces.every((piece) => NAME_LIKE.test(piece))) return false;
  joinStrings(py, site, [site.string(pieces[0]), value, site.string(pieces[1])], result);
  return true;
}

/** Handles a call of a method of a constant string whose result is a constant too. False for any other. */
export function foldStringMethod(
  py: Python,
  site: Site,
  base: Ref,
  object: HeapObject,
  name: string,
  args: Arguments,
  result: Ref | undefined,
): boolean {
  const text = stringOf(object);
  if (text === undefined || !result || args.rest || args.keywords?.length || args.keywordRests?.length) return false;
  const { positional } = args;
  const fold = positional.length === 0 ? CASE_FOLDS.get(name) : undefined;
  if (fold) site.add(result, py.string(fold(text)));
  else if (name !== "format" || positional.length !== 1 || !fillTemplate(py, site, object, "{}", positional[0], result))
    return false;
  const own = site.as(`str.${name}`);
  own.deriveFromScalar(base, result);
  if (positional.length > 0) asText(py, own.sub("text"), positional[0], result, ["format"]);
  site.resolved(Outcome.modelled, `builtins.str.${name}`);
  return true;
}
