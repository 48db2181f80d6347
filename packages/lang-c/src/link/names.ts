/** File-level names. A variable is a shared field, which holds its value or, if it has an address, its storage. */
import { type ModuleObject, type Ref, type Site, UNKNOWN } from "@dtg/core/kit";
import type { C } from "./program.ts";
import type { Usage } from "./symbols.ts";

interface Variable {
  readonly owner: ModuleObject;
  readonly usage: Usage;
  readonly isDefined: boolean;
}

/** Adds the functions of that name to the result, and gives the variables. */
function resolve(c: C, site: Site, name: string, result: Ref | undefined): Variable[] {
  const { symbols } = c;
  const provided = c.provided.get(name);
  if (provided && result) site.add(result, provided);
  if (provided) return [];
  const definers = symbols.definers(site.unit, name);
  const variables: Variable[] = [];
  for (const definer of definers) {
    const functions = symbols.functionsNamed(definer, name);
    if (functions.length === 0)
      variables.push({ owner: c.fileOf(definer), usage: symbols.usage(definer, name), isDefined: true });
    else if (result) for (const routine of functions) site.add(result, c.functionOf(routine));
  }
  if (definers.length > 0) return variables;
  const usage = symbols.usage(undefined, name);
  const outside = c.outside(name);
  if (outside.kind === "class" && result) site.add(result, outside);
  if (outside.kind === "class") return [];
  const isVariable = usage.isAggregate || usage.isWritten || (usage.isAddressed && outside.kind === "outside");
  if (result && !usage.isAggregate && !(isVariable && site.text !== name))
    site.add(result, isVariable ? UNKNOWN : outside);
  return isVariable ? [{ owner: c.fileOf(undefined), usage, isDefined: false }] : [];
}

function readStorage(c: C, site: Site, { owner, usage, isDefined }: Variable, name: string, into: Ref): void {
  if (!usage.isAggregate || !isDefined) c.provideStorage(owner, name);
  site.readShared(owner, site.linker.keys.member(name), into);
}

/** The storage of a scalar. It is read in a scope of its own, since it is not what was last written to the name. */
function cellOf(c: C, site: Site, variable: Variable, name: string): [Site, Ref] {
  const own = site.sub("storage");
  const cell = own.temporary(`&${name}`);
  readStorage(c, own, variable, name, cell);
  return [own, cell];
}

export function readName(c: C, site: Site): void {
  const { text: name, result } = site;
  const { keys } = site.linker;
  const variables = resolve(c, site, name, result);
  if (variables.length === 0) site.seal();
  for (const variable of variables) {
    if (variable.usage.isAggregate) readStorage(c, site, variable, name, result);
    else if (!variable.usage.isAddressed) site.readShared(variable.owner, keys.member(name), result);
    else {
      const [own, cell] = cellOf(c, site, variable, name);
      own.load(cell, keys.position(0), result);
    }
  }
}

export function writeName(c: C, site: Site): void {
  const { text: name } = site;
  const { keys } = site.linker;
  const value = site.operand(0);
  for (const variable of resolve(c, site, name, undefined)) {
    const { owner, usage } = variable;
    if (usage.isAggregate && site.body.staticType(site.instruction)?.kind === "unknown") c.provideStorage(owner, name);
    if (usage.isAggregate || !usage.isAddressed) site.writeShared(owner, keys.member(name), value);
    else {
      const [own, cell] = cellOf(c, site, variable, name);
      own.store(cell, keys.position(0), value);
    }
  }
}

export function addressOfName(c: C, site: Site): void {
  const name = site.operand(0).constant?.text ?? "";
  for (const variable of resolve(c, site, name, site.result)) readStorage(c, site, variable, name, site.result);
}
