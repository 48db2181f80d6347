/** The calls from which control never comes back, other than by an exception. Get them with `program.index(haltsOf)`. */
import { addTo, BLOCK_EXITS, NONE } from "@dtg/core";
import { type CallSite, callSitesOf } from "./call-sites.ts";
import { type ControlFlow, controlFlowOf } from "./control-flow.ts";
import type { Program } from "./program.ts";

/** Beside those of ISO C, at which lowering already ends the path. */
const OUTSIDE = `sys.exit os._exit os.abort builtins.exit builtins.quit Py_Exit Py_FatalError pthread_exit thrd_exit
  _longjmp err errx verr verrx`.split(/\s+/);

/** By caller. A function that always raises counts only where it is certainly the one called. */
export function haltsOf(program: Program): Map<number, CallSite[]> {
  const { blocks, functions } = program.tables;
  const sites = program.index(callSitesOf);
  const halts = new Map<number, CallSite[]>();
  const returning = new Set(blocks.function.filter((_, block) => BLOCK_EXITS[blocks.exit[block]] === "return"));
  const halting = new Set([...functions.keys()].filter((row) => !returning.has(row) && runsAtOnce(program, row)));
  const add = (site: CallSite): void => {
    if (site.caller === NONE || site.result === NONE) return;
    addTo(halts, site.caller, site);
    const flow = controlFlowOf(program, site.caller);
    const { reached, cut } = reachedDespite(flow, halts.get(site.caller) ?? []);
    const returns = [...reached].some((block) => !cut.has(block) && flow.jump(block)?.kind === "return");
    if (!returns && runsAtOnce(program, site.caller)) halting.add(site.caller);
  };
  for (const name of OUTSIDE) {
    const isSure = ({ names, targets }: CallSite): boolean => targets.length === 0 && names.join() === name;
    for (const site of sites.named(name).filter(isSure)) add(site);
  }
  for (const callee of halting)
    for (const site of sites.of(callee)) if (site.resolution === "exact" && site.names.length === 1) add(site);
  return halts;
}

/** The blocks that can still be entered, and those of them in which a path ends, each with the call that ends it. */
export function reachedDespite(
  flow: ControlFlow,
  halts: readonly CallSite[],
): { reached: Set<number>; cut: Map<number, CallSite> } {
  const inOrder = halts.toSorted((a, b) => b.result - a.result);
  const cut = new Map(inOrder.map((site) => [flow.blockOfState(site.result), site]));
  const reached = new Set([0]);
  for (const block of reached)
    for (const next of flow.successors[block]) if (!cut.has(block) || next === flow.handler(block)) reached.add(next);
  return { reached, cut };
}

/**
 * Calling a generator or a coroutine only sets it up. One that never returns leaves no sure trace of that in the graph,
 * so the text decides, and without it no Python function counts.
 */
function runsAtOnce(program: Program, row: number): boolean {
  if (program.languageOf(row) === "c") return true;
  const { file, line, endLine } = program.functionLocation(row);
  const lines = program.lines(file).slice(line - 1, endLine);
  return lines.length > 0 && !lines.some((text) => /\b(?:async|yield)\b/.test(text));
}
