/** What a bound function takes, as Python would write it. */
import { addTo, type Body, type Instance, type Linker, NONE, Op, type Ref, type Site, type Value } from "@dtg/core/kit";
import type { Crossing } from "./callables.ts";

/** Arguments are followed through this many of the project's helpers on their way to a parser. */
const MOST_HELPERS = 4;

/** Parsers that only count, with the position of the operand that gives the least count. The greatest follows it. */
const COUNTERS = new Map([
  ["PyArg_UnpackTuple", 3],
  ["_PyArg_UnpackStack", 4],
  ["_PyArg_CheckPositional", 3],
]);

/** Beyond this, a greatest count means "any number". */
const MOST_COUNTED = 32;

export class Signatures {
  private readonly parsed = new Map<Instance, { parameter: Value; instruction: Value; text: string }[]>();

  constructor(private readonly linker: Linker) {}

  /** Notes that a site parses the arguments in `pack` by a format that reads as `text`. */
  note({ instance, instruction, body }: Site, pack: Ref, text: string): void {
    const holder = pack.slot === NONE ? NONE : instance.routine.holder(pack.slot);
    if (holder !== NONE && holder < body.size)
      addTo(this.parsed, instance, { parameter: body.origin(holder), instruction, text });
  }

  /** A function that tries several formats has them all, joined by "or". */
  of({ routine, convention }: Crossing, docstring: string | undefined): string {
    const pack = convention.findIndex((slot) => slot === "args" || slot === "array");
    if (pack < 0) return `(${convention.flatMap((slot) => (typeof slot === "number" ? "object" : [])).join(", ")})`;
    const formats = new Set(routine.instances.flatMap((instance) => this.formats(instance, pack, MOST_HELPERS)));
    if (formats.size > 0) return [...formats].join(" or ");
    const hasKeywords = convention.includes("kwargs") || convention.includes("names");
    return documented(docstring) ?? counted(routine.body) ?? (hasKeywords ? "(*args, **kwargs)" : "(*args)");
  }

  private formats(instance: Instance, pack: Value, helpers: number): string[] {
    const { routine } = instance;
    const { body } = routine;
    const own = (this.parsed.get(instance) ?? []).filter(({ parameter }) => parameter === pack);
    const texts = own.sort((a, b) => a.instruction - b.instruction).map(({ text }) => text);
    if (helpers === 0) return texts;
    const isPack = (slot: number): boolean =>
      slot !== NONE && routine.holder(slot) < body.size && body.origin(routine.holder(slot)) === pack;
    const inHelpers = this.linker.links[routine.id].flatMap(({ callee, bindings, instances }) => {
      const parameter = bindings.findIndex(isPack);
      const entered = instances.filter(
        (_, at) => parameter >= 0 && at % 2 === 1 && instances[at - 1] === instance.index,
      );
      return entered.flatMap((index) =>
        this.formats(this.linker.routines[callee].instances[index], parameter, helpers - 1),
      );
    });
    return [...texts, ...inHelpers];
  }
}

/** The signature that heads a docstring in the form that `inspect` reads, which Argument Clinic writes. */
function documented(docstring: string | undefined): string | undefined {
  const list = /^[\w.]+\((.*?)\)\n--\n\n/s.exec(docstring ?? "")?.[1];
  // A default may have commas of its own.
  const parameters = list?.replace(/'[^']*'|"[^"]*"|\([^()]*\)/g, "").split(",");
  const shown = parameters?.flatMap((written) => {
    const [name, ...value] = written.trim().split("=");
    if (name === "" || name === "/" || name.startsWith("$")) return [];
    return name.startsWith("*") ? name : `${name}: object${value.length > 0 ? " = …" : ""}`;
  });
  return shown && `(${shown.join(", ")})`;
}

function counted(body: Body): string | undefined {
  for (let call = 0; call < body.size; call++) {
    const first = body.op(call) === Op.call ? COUNTERS.get(body.text(call)) : undefined;
    if (first === undefined || body.operandCount(call) <= first + 1) continue;
    const [least, most] = [first, first + 1].map((at) => Number(body.constant(body.operand(call, at))?.text));
    if (!(least >= 0 && least <= MOST_COUNTED)) continue;
    const optional = most <= MOST_COUNTED ? Array(Math.max(0, most - least)).fill("object = …") : ["*args"];
    return `(${[...Array(least).fill("object"), ...optional].join(", ")})`;
  }
  return undefined;
}
