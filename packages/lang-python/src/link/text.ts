/** Turning values into text. */
import { type Arguments, NONE, ownerOf, type Ref, type Site, typeOf } from "@dtg/core/kit";
import { callFirst, hasSpecial, NO_ARGUMENTS, type Part, watchParts, whole } from "./implicit.ts";
import type { Python } from "./python.ts";

/** The methods that each builtin tries in turn. */
const METHODS = {
  repr: ["__repr__"],
  str: ["__str__", "__repr__"],
  format: ["__format__", "__str__", "__repr__"],
} as const;

export type TextStyle = keyof typeof METHODS;

/** For a template that is not known. */
export const ANY_STYLE: readonly TextStyle[] = ["format", "str", "repr"];

export function stylesNamed(name: string | undefined): readonly TextStyle[] {
  const style = ANY_STYLE.find((known) => known === name);
  return style ? [style] : ANY_STYLE;
}

/** `format(value)`, `str(value)` or `repr(value)`. A container shows its parts in `partStyles`. */
export function asText(
  py: Python,
  site: Site,
  value: Ref,
  result: Ref,
  styles: readonly TextStyle[],
  partStyles: readonly TextStyle[] = ["repr"],
): void {
  if (value.constant) {
    site.derive(value, result);
    return;
  }
  const looksInside = partStyles.some((style) => py.definesAny(METHODS[style]));
  site.watch(value, (object) => {
    const holder = whole(site, value, object);
    if (show(py, holder, styles, result)) return;
    site.derive(value, result);
    if (looksInside) watchParts(holder, "__repr__", (part) => void show(py, part, partStyles, result));
  });
}

/** True if the project's methods alone make the text. */
function show(py: Python, { site, object, value }: Part, styles: readonly TextStyle[], result: Ref): boolean {
  const type = typeOf(object);
  if (!type?.definition) return false;
  const argumentsFor = (name: string): Arguments =>
    name === "__format__"
      ? { positional: [{ slot: NONE, cell: site.linker.heap.cellOf(py.scalar("str")) }] }
      : NO_ARGUMENTS;
  const isOwn = styles.map((style) => {
    const names = METHODS[style];
    if (!hasSpecial(py, object, names)) return false;
    const text = site.temporary("text");
    const owner = callFirst(py, site, value(), object, names, argumentsFor, text);
    site.derive(text, result);
    // A base that is text, or outside code, may have a method that goes before the project's.
    const mayBeHidden = (type.shape === "scalar" || type.outside) && !ownerOf(type, names[0]);
    return owner?.definition !== undefined && !mayBeHidden;
  });
  return isOwn.every(Boolean);
}

/** `template % values` */
export function interpolate(py: Python, site: Site, template: Ref, values: Ref, result: Ref): void {
  const text = template.constant?.text;
  const uses = (letters: string): boolean =>
    text === undefined || new RegExp(`%(\\([^)]*\\))?[-#+ *.\\d]*[${letters}]`).test(text);
  const styles: TextStyle[] = [...(uses("s") ? ["str" as const] : []), ...(uses("ra") ? ["repr" as const] : [])];
  if (styles.length === 0 || (text !== undefined && uses("c-gioux"))) site.derive(values, result);
  if (styles.length > 0) asText(py, site, values, result, styles, styles);
}
