/** Signals from the tracebacks in a text: their frames, and the data that feeds the failing line. */
import { DtgError } from "@dtg/sdk";
import { ask, type Item } from "@dtg/sdk/agent";
import { lineAt } from "../naming.ts";
import type { Codebase } from "./codebase.ts";
import { Strongest } from "./signal.ts";
import type { Evidence } from "./suspect.ts";

/** Room for some hundreds of lines. */
const ANSWER_TOKENS = 20_000;

async function suspectLines({ graph }: Codebase, traceback: string): Promise<readonly Item[]> {
  try {
    return (await ask(graph, "traceback-suspects", { traceback }, { tokens: ANSWER_TOKENS })).items;
  } catch (error) {
    // The text has no frames.
    if (error instanceof DtgError && error.code === "usage") return [];
    throw error;
  }
}

export async function tracebackSignals(codebase: Codebase, text: string) {
  const [frame, frameDepth, feedsFailure] = [0, 1, 2].map(() => new Strongest(codebase.units));
  const lines = (await suspectLines(codebase, text)).flatMap((item) => {
    const unit = codebase.unitAt(lineAt(item.at));
    return unit ? [{ item, unit, at: item.at }] : [];
  });
  const frames = lines.filter(({ item }) => typeof item.frame === "number");
  const stepOf = ({ item, unit, at }: (typeof lines)[number]): Evidence => {
    const depth = Number(item.frame);
    const role = depth === 0 ? "fails" : `is frame ${depth + 1} from the failure`;
    return { kind: "traceback", at, text: `${unit.name} ${role}: ${item.text}` };
  };
  for (const one of frames) {
    frame.offer(one.unit, 1 / frames.length ** 0.25, () => [stepOf(one)]);
    frameDepth.offer(one.unit, 1 / (1 + Number(one.item.frame) / 2), () => [stepOf(one)]);
  }
  const feeders = lines.filter(({ item }) => item.feeds !== undefined);
  feeders.forEach(({ item, unit, at }, rank) => {
    const kind = item.crossing ? "crossing" : "data";
    feedsFailure.offer(unit, 1 / (1 + rank / 10), () => [
      ...frames.slice(0, 1).map(stepOf),
      { kind, at, text: `its data comes from ${unit.name}: ${item.text}` },
    ]);
  });
  return { frame, frameDepth, feedsFailure };
}
