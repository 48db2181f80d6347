/** Holds a graph against the marks in its sources. Whatever would let a check pass untested is a problem too. */
import { checkGraph, checkUnit, DtgError, type Graph, type Location, type Selectors, selectedCalls } from "@dtg/core";
import { setUp } from "../config/setup.ts";
import { isRecord, isText, listOf } from "../option-tests.ts";
import { type BuildRequest, settingsFrom } from "../options.ts";
import { nothingLeft } from "../plug-ins/faults.ts";
import { buildDTG, ProjectGraph } from "../project-graph.ts";
import { type Case, findCases, readCase } from "./cases.ts";
import { checkFlow } from "./check-flow.ts";
import { type Mark, placeOf } from "./marks.ts";

export interface CaseOptions extends Omit<BuildRequest, "root" | "cache"> {
  /** Where flows start; by default `ret:source`. */
  readonly source?: Selectors;
  /** Where they end, to which each mark adds its `@file:line`; by default `arg:sink`. */
  readonly sink?: string;
}

export interface Counts {
  readonly marks: number;
  /** The marks with which the analysis agrees. */
  readonly passed: number;
  /** The known misses that are still missed. */
  readonly knownMisses: number;
}

export interface CaseResult extends Counts {
  /** One line each; none if all is well. */
  readonly problems: string[];
}

export interface CasesResult extends CaseResult {
  readonly cases: number;
}

interface Ends {
  readonly source: Selectors;
  readonly sink: string;
}

type Outcome = "passed" | "known miss" | { readonly problem: string };

const NOTHING: Counts = { marks: 0, passed: 0, knownMisses: 0 };

function checkEnds({ source, sink }: Ends): void {
  if (!isText(source) && !(listOf(isText)(source) && source.length > 0))
    throw new DtgError("usage", "the option source must be a selector, or a list of them");
  if (!isText(sink) || /@[^\]]*$/.test(sink))
    throw new DtgError("usage", "the option sink must be a selector without a place, such as arg:sink");
}

const errorsOf = (graph: Graph) => graph.diagnostics.filter(({ severity }) => severity === "error");

const liesIn = (mark: Mark, { file, line, endLine }: Location): boolean =>
  mark.file === file && line <= mark.line && mark.line <= endLine;

function judgeFlow(graph: Graph, mark: Mark, { source, sink }: Ends): Outcome {
  const to = `${sink}@${placeOf(mark)}`;
  // `arg:sink@file:line` also names an argument that is only defined on the line.
  const calls = selectedCalls(graph, to);
  const isThere = calls.length > 0 ? calls.some((call) => liesIn(mark, call)) : graph.select(to).length > 0;
  if (!isThere) return { problem: `${sink} matches nothing on this line` };
  if (graph.select(source).length === 0) return { problem: `the source ${source} matches nothing` };
  const { verdict, gaps, problems } = checkFlow(graph, { from: source, to });
  if (problems.length > 0) return { problem: problems.join("; ") };
  const isRight = verdict === (mark.expects === "flow" ? "found" : "none");
  if (mark.knownMiss) return isRight ? { problem: "is no longer a miss" } : "known miss";
  if (isRight) return "passed";
  const [gap] = verdict === "unknown" ? gaps : [];
  const cause = gap ? ` (${placeOf(gap.location)}: ${gap.message} [${gap.reason}])` : "";
  return { problem: `is marked ${mark.expects}, but the verdict is ${verdict}${cause}` };
}

function judge(graph: Graph, mark: Mark, ends: Ends): Outcome {
  if (mark.expects !== "error") return judgeFlow(graph, mark, ends);
  const isReported = errorsOf(graph).some(({ location }) => placeOf(location) === placeOf(mark));
  return isReported ? "passed" : { problem: "is marked error, but none starts on this line" };
}

function unexpectedErrors(graph: Graph, marks: readonly Mark[]): string[] {
  const expected = new Set(marks.filter(({ expects }) => expects === "error").map(placeOf));
  return errorsOf(graph)
    .filter(({ location }) => !expected.has(placeOf(location)))
    .map(({ location, message, reason }) => `${placeOf(location)}: ${message} [${reason}]`);
}

/** However a mark is misspelt, this notices that it is gone. */
function unmarkedSinks(graph: Graph, marks: readonly Mark[], sink: string): string[] {
  const libraries = new Set(graph.files.filter(({ library }) => library).map(({ path }) => path));
  const unmarked = selectedCalls(graph, sink).filter(
    (call) => !libraries.has(call.file) && !marks.some((mark) => liesIn(mark, call)),
  );
  return [...new Set(unmarked.map(placeOf))].map((place) => `${place}: this sink has no mark`);
}

function checkBuilt(graph: ProjectGraph, marks: readonly Mark[], ends: Ends): CaseResult {
  const built = new Set(graph.files.map(({ path }) => path));
  const unread = new Set(marks.map(({ file }) => file).filter((file) => !built.has(file)));
  const judged = marks.filter(({ file }) => built.has(file)).map((mark) => [mark, judge(graph, mark, ends)] as const);
  const count = (wanted: Outcome) => judged.filter(([, outcome]) => outcome === wanted).length;
  const problems = [
    ...unexpectedErrors(graph, marks),
    ...ProjectGraph.unitsOf(graph).flatMap((unit) => checkUnit(unit)),
    ...checkGraph(graph),
    ...[...unread].map((file) => `${file}: has marks, but no frontend made a unit of it`),
    ...unmarkedSinks(graph, marks, ends.sink),
    ...judged.flatMap(([mark, outcome]) =>
      typeof outcome === "string" ? [] : [`${placeOf(mark)}: ${mark.code && `${mark.code}: `}${outcome.problem}`],
    ),
  ];
  return { problems, marks: marks.length, passed: count("passed"), knownMisses: count("known miss") };
}

/** What is wrong with the files is a problem. What is wrong with the call is thrown. */
function failedOnInput(error: unknown): CaseResult {
  if (!(error instanceof DtgError) || error.code !== "input") throw error;
  return { ...NOTHING, problems: [error.message] };
}

/** Checks one case, or the folder or file at a path, as it is on disk now. No cache is used. */
export async function checkCase(program: Pick<Case, "root"> | string, options: CaseOptions = {}): Promise<CaseResult> {
  const { source = "ret:source", sink = "arg:sink", ...rest } = options;
  const ends = { source, sink };
  checkEnds(ends);
  const build = { ...rest, root: isRecord(program) ? program.root : program, cache: false } as const;
  let graph: ProjectGraph | undefined;
  try {
    const { root, frontends } = (await setUp(build)).settings;
    const { marks, misspelt } = readCase(root, frontends);
    const unmarked = marks.length === 0 ? ["the case has no mark"] : [];
    graph = await buildDTG(build);
    const result = checkBuilt(graph, marks, ends);
    return { ...result, problems: [...misspelt, ...unmarked, ...result.problems] };
  } catch (error) {
    return failedOnInput(error);
  } finally {
    await graph?.close();
  }
}

/** Checks each case in a folder. A problem starts with its case's name. */
export async function checkCases(folder: string, options: CaseOptions = {}): Promise<CasesResult> {
  let cases: Case[];
  try {
    const { frontends, losses } = await settingsFrom({ root: folder, frontends: options.frontends, cache: false });
    if (losses.length > 0) throw nothingLeft(losses.map(({ diagnostic }) => diagnostic));
    cases = findCases(folder, { frontends });
  } catch (error) {
    return { ...failedOnInput(error), cases: 0 };
  }
  const results: CaseResult[] = [];
  for (const each of cases) results.push(await checkCase(each, options));
  const total = (count: keyof Counts) => results.reduce((sum, result) => sum + result[count], 0);
  const problems = cases.flatMap(({ name }, at) =>
    results[at].problems.map((problem) => (problem.startsWith(`${name}:`) ? problem : `${name}: ${problem}`)),
  );
  return {
    problems,
    cases: cases.length,
    marks: total("marks"),
    passed: total("passed"),
    knownMisses: total("knownMisses"),
  };
}
