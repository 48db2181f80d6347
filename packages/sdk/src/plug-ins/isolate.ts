/**
 * Builds without the plug-ins that keep a build from finishing.
 *
 * An error in linking does not say whose it is: a rule may hand the linker something that it trips over much later, in
 * another language's code. So the build is tried without each suspect in turn, and the one whose absence ends the error is
 * to blame.
 */
import type { Whereabouts } from "@dtg/core";
import { firstLine } from "../diagnostics.ts";
import type { Settings } from "../options.ts";
import { type Part, PlugInFault, without } from "./faults.ts";
import { isPlugIn } from "./plug-in.ts";

/** An error in linking or in building the graph, in a build with plug-ins. */
export class LinkFault extends Error {
  constructor(
    cause: unknown,
    readonly stage: "link" | "graph",
    readonly whereabouts: Whereabouts,
  ) {
    super(firstLine(cause), { cause });
  }

  /** The place is no part of this, since it depends on the order of the work. */
  isLike(other: unknown): boolean {
    const mark = ({ message, whereabouts: { language, bridge } }: LinkFault) => `${language} ${bridge} ${message}`;
    return other instanceof LinkFault && mark(other) === mark(this);
  }
}

/** The likeliest first, and a bridge before its frontend, since less is lost with it. */
function suspects({ frontends, bridges }: Settings, { language, bridge: named }: Whereabouts): Part[] {
  const parts = frontends
    .filter(isPlugIn)
    .flatMap((plugIn): Part[] => [
      ...plugIn.bridges.filter((bridge) => bridges.includes(bridge)).map((bridge) => ({ plugIn, bridge })),
      { plugIn },
    ]);
  const rank = ({ plugIn, bridge }: Part) => (bridge && bridge.name === named ? 0 : plugIn.name === language ? 1 : 2);
  return parts.sort((a, b) => rank(a) - rank(b));
}

export async function isolatingFaults<T>(settings: Settings, build: (settings: Settings) => Promise<T>): Promise<T> {
  async function after(error: unknown, tried: Settings): Promise<T> {
    if (error instanceof PlugInFault) return isolatingFaults(without(tried, error), build);
    if (!(error instanceof LinkFault)) throw error;
    const step = error.stage === "link" ? "linking" : "building the graph";
    for (const part of suspects(tried, error.whereabouts)) {
      const rest = without(tried, new PlugInFault(part, step, error.cause, error.whereabouts.location));
      try {
        return await build(rest);
      } catch (next) {
        if (!error.isLike(next)) return after(next, rest);
      }
    }
    throw error.cause;
  }
  return build(settings).catch((error: unknown) => after(error, settings));
}
