/** Operators, subscripts and iteration on a value that has lost track of its objects. */
import { memo, type Ref, type Site, Sureness } from "@dtg/core/kit";
import type { Python } from "./python.ts";

/** These give out what the receiver holds in its members, which a load of its elements does not find. */
const READERS = new Set(["__getitem__", "__iter__", "__aiter__", "__next__", "__anext__"]);

/** Leaves a gap if the project defines the special method. A function has one diagnostic for each name. */
export function reportLostSpecial(
  py: Python,
  site: Site,
  base: Ref,
  name: string,
  given: readonly Ref[],
  result?: Ref,
): void {
  const { linker } = site;
  const methods = py.allMethodsNamed(name);
  if (methods.length === 0) return;
  const diagnostic = memo(py.lostSpecials, `${site.instance.routine.id} ${name}`, () => {
    const message = `a value here may be too many objects to follow, and ${name} is a method of ${methods.length} of the project's classes`;
    const index =
      linker.diagnostics.push({ severity: "info", reason: "unresolved-operator", message, location: site.location }) -
      1;
    linker.gapChannels.set(index, name);
    if (py.firstUnfollowed(name)) for (const method of methods) linker.mayBeCalledUnseen(method, index);
    return index;
  });
  site.enterGap(diagnostic, { positional: given }, base);
  if (result && READERS.has(name)) site.as(name, Sureness.guessed).derive(base, result, linker.keys.anyMember);
}
