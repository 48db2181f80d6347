import type { Case } from "@dtg/sdk/testing";
import { cCases, ffiCases, pythonCases } from "../conformance/cases.ts";

/** So many programs of each language and of both, evenly spread. `DTG_PROGRAMS` sets another number. */
export function sampleCases(count: number): Case[] {
  const wanted = Number(process.env.DTG_PROGRAMS ?? count);
  return [pythonCases(), cCases(), ffiCases()].flatMap((cases) => {
    const step = Math.ceil(cases.length / wanted);
    return cases.filter((_, index) => index % step === 0);
  });
}
