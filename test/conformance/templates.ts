/** What the generators of programs are written with. */
import fc from "fast-check";

export type Code = fc.Arbitrary<string>;

export const indented = (code: string): string => code.replace(/^/gm, "    ");
export const oneOf = (...texts: string[]): Code => fc.constantFrom(...texts);
export const weighted = (weight: number, arbitrary: Code) => ({ weight, arbitrary });

/** A template whose holes are filled with generated code. */
export function code(parts: TemplateStringsArray, ...holes: (Code | string)[]): Code {
  const fillings = holes.map((hole) => (typeof hole === "string" ? fc.constant(hole) : hole));
  return fc.tuple(...fillings).map((filled) => String.raw({ raw: parts }, ...filled));
}
