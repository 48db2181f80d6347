/** Calls of plain C functions, which take Python's arguments as they come. */
import { type Arguments, invoke, type Ref, type Routine, type Site } from "@dtg/core/kit";
import { cOf } from "@dtg/lang-c";

export function callInOrder(site: Site, routines: readonly Routine[], args: Arguments, result: Ref | undefined): void {
  const c = cOf(site.linker);
  for (const routine of routines) invoke(site, { callee: c.functionOf(routine), args, result });
}

export function signatureOf({ body }: Routine): string {
  return `(${body.info.parameters.map(({ name, kind }) => (kind === "rest" ? "*args" : name)).join(", ")})`;
}
