/** Gathers the signals for a report: first those that need no edge of the graph, then those that spread from them. */
import type { ProjectGraph } from "@dtg/sdk";
import { Codebase, isTest, type Unit } from "./codebase.ts";
import { testSignals } from "./failing-tests.ts";
import { lineageSignal } from "./lineage.ts";
import { callLinks, type Links, overrideLinks } from "./links.ts";
import { Names } from "./names.ts";
import { priors } from "./priors.ts";
import { quoteSignals } from "./quotes.ts";
import { explain, type Signals, sharesOf, weigh } from "./ranking.ts";
import { type Report, readReport } from "./report.ts";
import { type Seeds, spread } from "./spread.ts";
import { tracebackSignals } from "./traceback.ts";
import { matchedConstants, matchedValues, namedValues } from "./values.ts";
import { Vocabulary } from "./vocabulary.ts";
import { type WEIGHTS, WITHOUT_EDGES } from "./weights.ts";
import { wordSignals } from "./words.ts";

/** From a function that looks at fault, or a test that looks like the report. */
const NEAR_STEPS = 3;
/** What a snippet calls is the public face, which is further from the work. */
const SNIPPET_STEPS = 4;

type Direct = Signals<keyof typeof WITHOUT_EDGES>;

export class Locator {
  readonly codebase: Codebase;
  readonly vocabulary: Vocabulary;
  private readonly names: Names;
  private readonly links: Readonly<Record<"callees" | "callers" | "overrides", Links>>;
  private readonly priors: ReturnType<typeof priors>;

  constructor(graph: ProjectGraph) {
    this.codebase = new Codebase(graph);
    this.vocabulary = new Vocabulary(this.codebase);
    this.names = new Names(this.codebase);
    this.links = { ...callLinks(this.codebase), overrides: overrideLinks(this.codebase) };
    this.priors = priors(this.codebase);
  }

  async gather(text: string): Promise<Signals<keyof typeof WEIGHTS>> {
    const { codebase, vocabulary } = this;
    const report = readReport(text);
    const { feedsFailure, ...frames } = await tracebackSignals(codebase, report.text);
    const direct = {
      ...this.priors,
      ...wordSignals(vocabulary, report),
      ...this.names.signals(report),
      ...quoteSignals(vocabulary, report),
      ...frames,
    };
    return {
      ...direct,
      ...this.alongCalls(direct),
      ...this.alongData(direct, report),
      feedsFailure,
      ...testSignals(codebase, this.links.callees),
    };
  }

  private alongCalls(direct: Direct) {
    const { units } = this.codebase;
    const { callees, callers, overrides } = this.links;
    const scores = weigh(direct, WITHOUT_EDGES);
    const reason = (unit: Unit) => explain(unit, direct, WITHOUT_EDGES);
    const seedsBy = (scoreOf: (unit: Unit) => number): Seeds => ({
      shares: sharesOf(Float64Array.from(units, scoreOf)),
      explain: reason,
    });
    const { namedInTitle, namedInProse, namedInCode, titleWords, proseWords, codeWords } = direct;
    const reasons = Object.values(direct).filter((signal) => signal.explain);
    const isMatched = ({ index }: Unit): boolean => reasons.some(({ values }) => values[index] > 0);
    const among = (isSeed: (unit: Unit) => boolean): Seeds =>
      seedsBy((unit) => (isSeed(unit) && isMatched(unit) ? scores[unit.index] : -Infinity));
    const [suspects, likeTests] = [among((unit) => !isTest(unit)), among(isTest)];
    const named = seedsBy(({ index }) =>
      Math.log(namedInTitle.values[index] + namedInProse.values[index] + namedInCode.values[index]),
    );
    const appeals = units.map(({ index }) =>
      Math.exp(2 * titleWords.values[index] + 2 * proseWords.values[index] + codeWords.values[index]),
    );
    return {
      callee: spread(suspects, callees, 1),
      nearCallee: spread(suspects, callees, NEAR_STEPS, appeals),
      caller: spread(suspects, callers, 1),
      override: spread(suspects, overrides, 1),
      calledByLikeTest: spread(likeTests, callees, NEAR_STEPS, appeals),
      calledBySnippet: spread(named, callees, SNIPPET_STEPS, appeals),
    };
  }

  private alongData({ message, quote, lineNamed, identifiers, wordPairs, titleWords }: Direct, report: Report) {
    const { codebase } = this;
    const named = namedValues(this.vocabulary, report);
    const quoted = matchedValues(codebase, [message, quote, lineNamed]);
    const constants = matchedConstants(codebase, [message, quote, identifiers, wordPairs, titleWords]);
    return {
      downstream: lineageSignal(codebase, named, "downstream"),
      upstream: lineageSignal(codebase, [...named, ...quoted], "upstream"),
      usesConstant: lineageSignal(codebase, constants, "downstream"),
    };
  }
}
