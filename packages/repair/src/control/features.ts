/** Describes a step by numbers from 0 to about 2, none of which depends on the project. */
import { MOST_DOWNSTREAM } from "./terrain.ts";
import { lineOf, type Move, type Place } from "./tree.ts";

export type Features = Readonly<Record<string, number>>;

/** Counts are taken by their logarithm, and this one gives 1. */
const LARGE_COUNT = 30;
/** A suspect's score may be as small as 1e-20, and one step must not outweigh all others in learning. */
const LEAST_LEAD = 0.001;

const scaled = (count: number): number => Math.log1p(count) / Math.log1p(LARGE_COUNT);

function inSight(place: Place): Features {
  const { score, lead, rank, origin, isEditable, spectrum } = place;
  return {
    bias: 1,
    score,
    lead,
    ...(!spectrum && { doubt: scaled(1 / Math.max(lead, LEAST_LEAD) - 1) }),
    rank: rank === undefined ? 0 : 1 / rank,
    depth: scaled(lineOf(place).length - 1),
    byData: Number(Boolean(origin?.link.edges.length)),
    isTest: Number(!isEditable),
    ...(spectrum && {
      runByAllFailing: Number(spectrum.failing === 1),
      failing: spectrum.failing,
      passing: spectrum.passing,
      suspicion: spectrum.suspicion,
      frame: spectrum.frame === undefined ? 0 : 1 / (1 + spectrum.frame),
    }),
  };
}

function onInspection({ inspection, spectrum }: Place): Features {
  if (!inspection) return {};
  return {
    ...(spectrum && { lineSuspicion: inspection.lineSuspicion, suspiciousLines: scaled(inspection.suspiciousLines) }),
    lines: scaled(inspection.lines),
    computed: scaled(inspection.computed),
    downstream: inspection.statesDownstream / MOST_DOWNSTREAM,
    callsOtherLanguage: Number(inspection.callsOtherLanguage),
  };
}

export function featuresOf({ action, place }: Move): Features {
  return { ...inSight(place), ...(action !== "inspect" && onInspection(place)) };
}
