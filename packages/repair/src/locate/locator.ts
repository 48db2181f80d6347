/** Gathers the signals for a report, first without the graph's edges and then along them. */
import { Codebase, type SourceGraph, type Unit } from "./codebase.ts";
import { failingTests, testSignals } from "./failing-tests.ts";
import { lineageSignal } from "./lineage.ts";
import { callLinks, type Links, overrideLinks } from "./links.ts";
import { Names } from "./names.ts";
import { linkPriors, priors } from "./priors.ts";
import { quoteSignals } from "./quotes.ts";
import { explain, type Signals, sharesOf, weigh } from "./ranking.ts";
import { readReport } from "./report.ts";
import { type Seeds, spread } from "./spread.ts";
import { tracebackSignals } from "./traceback.ts";
import { namedValues } from "./values.ts";
import { DIRECT, type LINKED, type TESTED } from "./weights.ts";
import { Vocabulary } from "./words.ts";

export interface Gathered {
  readonly direct: Signals<keyof typeof DIRECT>;
  readonly linked: Signals<keyof typeof LINKED>;
  readonly tested: Signals<keyof typeof TESTED>;
}

export class Locator {
  readonly codebase: Codebase;
  readonly vocabulary: Vocabulary;
  private readonly names: Names;
  private readonly links: Record<"callees" | "callers" | "overrides", Links>;
  private readonly priors: ReturnType<typeof priors>;

  constructor(graph: SourceGraph) {
    this.codebase = new Codebase(graph);
    this.vocabulary = new Vocabulary(this.codebase);
    this.names = new Names(this.codebase);
    this.links = { ...callLinks(this.codebase), overrides: overrideLinks(this.codebase) };
    this.priors = priors(this.codebase);
  }

  async gather(text: string): Promise<Gathered> {
    const { codebase, vocabulary } = this;
    const { callees, callers, overrides } = this.links;
    const report = readReport(text);
    const { feedsFailure, ...frames } = await tracebackSignals(codebase, report.text);
    const direct = {
      ...this.priors,
      ...vocabulary.signals(report),
      ...this.names.signals(report),
      ...quoteSignals(vocabulary, report),
      ...frames,
    };
    const scores = weigh(direct, DIRECT);
    const seedsAmong = (isSeed: (unit: Unit) => boolean): Seeds => ({
      shares: sharesOf(scores.map((score, index) => (isSeed(codebase.units[index]) ? score : -Infinity))),
      explain: (unit) => explain(unit, direct, DIRECT),
    });
    const suspects = seedsAmong(({ file }) => file.standing !== "test");
    const likeTests = seedsAmong(({ file }) => file.standing === "test");
    const mentioned = direct.namedInCode.values.map(
      (value, index) => value + direct.namedInTitle.values[index] + direct.namedInProse.values[index],
    );
    const total = mentioned.reduce((a, b) => a + b, 0) || 1;
    const called: Seeds = { shares: mentioned.map((value) => value / total), explain: suspects.explain };
    const appeal = ({ index }: Unit): number =>
      Math.exp(
        direct.titleWords.values[index] * 2 + direct.proseWords.values[index] * 2 + direct.codeWords.values[index],
      );
    const values = namedValues(vocabulary, report);
    const linked = {
      ...linkPriors(codebase, callees, callers),
      callee: spread(suspects, callees, 1),
      farCallee: spread(suspects, callees, 3, appeal),
      caller: spread(suspects, callers, 1),
      override: spread(suspects, overrides, 1),
      calledByLikeTest: spread(likeTests, callees, 3, appeal),
      calledBySnippet: spread(called, callees, 4, appeal),
      downstream: lineageSignal(codebase, values, "downstream"),
      upstream: lineageSignal(codebase, values, "upstream"),
      feedsFailure,
    };
    return { direct, linked, tested: testSignals(codebase, callees, failingTests(codebase)) };
  }
}
