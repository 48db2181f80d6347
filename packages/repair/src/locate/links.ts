/** The calls and overrides between units. */
import type { Confidence, Location } from "@dtg/sdk";
import { addTo } from "../maps.ts";
import { type Codebase, isTest, type Unit } from "./codebase.ts";
import { placeOf } from "./signal.ts";
import type { Evidence } from "./suspect.ts";

const SURENESS: Readonly<Record<Confidence, number>> = { exact: 1, inferred: 1, guessed: 0.4 };

export interface Link {
  readonly from: Unit;
  readonly to: Unit;
  /** At most 1. */
  weight: number;
  readonly way: "callee" | "caller" | "override";
  readonly site: Location;
}

/** By the index of the unit that they start from. */
export type Links = readonly (readonly Link[])[];

export function callLinks(codebase: Codebase): Record<"callees" | "callers", Links> {
  const unitsById = new Map(codebase.functions.map(({ id, location }) => [id, codebase.unitAt(location)]));
  const callees = codebase.units.map(() => new Map<Unit, Link>());
  const keyOf = ({ line, column, endLine, endColumn }: Location): string => `${line} ${column} ${endLine} ${endColumn}`;
  for (const { calls } of codebase.functions) {
    const sites = new Map<string, (typeof calls)[number][]>();
    for (const call of calls) addTo(sites, keyOf(call.site), call);
    for (const targets of sites.values())
      for (const { callee, site, confidence } of targets) {
        const [from, to] = [codebase.unitAt(site), unitsById.get(callee)];
        // Code under test may call back into a test, which is no way to a fault.
        if (!from || !to || from === to || (isTest(to) && !isTest(from))) continue;
        const link = callees[from.index].get(to) ?? { from, to, weight: 0, way: "callee", site };
        link.weight = Math.max(link.weight, SURENESS[confidence] / Math.sqrt(targets.length));
        callees[from.index].set(to, link);
      }
  }
  const callers = codebase.units.map((): Link[] => []);
  for (const link of callees.flatMap((links) => [...links.values()]))
    if (!isTest(link.from)) callers[link.to.index].push({ ...link, from: link.to, to: link.from, way: "caller" });
  return { callees: callees.map((links) => [...links.values()]), callers };
}

/** Between a method and the nearest one that it overrides, both ways. */
export function overrideLinks({ units, classes }: Codebase): Links {
  const links = units.map((): Link[] => []);
  const methods = new Map(units.map((unit) => [`${unit.owner?.id} ${unit.ownName}`, unit]));
  for (const unit of units.filter((one) => !isTest(one))) {
    const ancestors = new Set(unit.owner?.bases);
    for (const ancestor of ancestors) {
      const base = methods.get(`${ancestor} ${unit.ownName}`);
      if (!base) for (const id of classes.get(ancestor)?.bases ?? []) ancestors.add(id);
      else
        for (const [from, to] of [
          [unit, base],
          [base, unit],
        ])
          links[from.index].push({ from, to, weight: 1, way: "override", site: to.record.location });
    }
  }
  return links;
}

export function stepAlong({ from, to, way, site }: Link): Evidence {
  if (way === "override")
    return { kind: "override", at: placeOf(to), text: `${from.name} overrides or is overridden by ${to.name}` };
  const kind = from.record.language === to.record.language ? "call" : "crossing";
  const text = way === "callee" ? `${from.name} calls ${to.name}` : `${from.name} is called by ${to.name}`;
  return { kind, at: `${site.file}:${site.line}`, text: kind === "call" ? text : `${text}, in ${to.record.language}` };
}
