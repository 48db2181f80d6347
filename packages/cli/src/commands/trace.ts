import type { Direction, EdgeRecord, LineagePage, NodeRecord, ProjectGraph } from "@dtg/sdk";
import { type Command, Option } from "commander";
import { addSearchFlags, type SearchFlags, searchLimits, wholeNumber } from "../flags.ts";
import { gapLines, Listing } from "../listing.ts";
import { reportDiagnostics, withProject } from "../project.ts";
import { counted, placeOf, printJson, printLines } from "../terminal.ts";

/** A few screens of text. */
const STEPS_PER_PAGE = 200;
const ORIGINS_SHOWN = 10;

interface TraceFlags extends SearchFlags {
  readonly upstream?: boolean;
  readonly limit: number;
  readonly cursor?: string;
}

export function addTraceCommand(program: Command): void {
  const command = program
    .command("trace")
    .description("list where a value goes or comes from, nearest first")
    .argument("<selector>", "the value")
    .option("--downstream", "where it goes (the default)")
    .addOption(new Option("--upstream", "where it comes from").conflicts("downstream"))
    .option("--limit <n>", "the most steps on a page", wholeNumber, STEPS_PER_PAGE)
    .option("--cursor <cursor>", "go on from where the previous page ended");
  addSearchFlags(command).action((of: string, flags: TraceFlags) =>
    withProject(flags.directory, flags, (graph, progress) => {
      const { limit, cursor } = flags;
      const direction = flags.upstream ? "upstream" : "downstream";
      const query = { of, direction, limit, cursor, ...searchLimits(flags) } as const;
      const page = progress.during("searching", () => graph.lineage(query));
      if (flags.json) printJson(page);
      else
        printLines(
          process.stdout,
          describePage(graph, of + limitWords(flags), direction, cursor ? [] : graph.select(of), page),
        );
      reportDiagnostics(graph);
    }),
  );
}

function limitWords({ test, onlyFailing }: TraceFlags): string {
  if (onlyFailing) return ", in what only failing tests exercised";
  return test ? `, in what ${test.length === 1 ? test[0] : counted(test.length, "test")} exercised` : "";
}

function describePage(
  graph: ProjectGraph,
  of: string,
  direction: Direction,
  origins: readonly NodeRecord[],
  { edges, gaps, cursor }: LineagePage,
): string[] {
  const listing = new Listing(graph);
  const steps = byLine(edges).map((group) => listing.steps(direction === "upstream" ? group.toReversed() : group));
  return [
    `${direction} of ${of}: ${edges.length === 0 ? "no steps" : `${counted(edges.length, "step")}, nearest first`}`,
    "",
    ...listing.lines([...origins.slice(0, ORIGINS_SHOWN).map((node) => listing.origin(node)), ...steps]),
    ...(origins.length > ORIGINS_SHOWN
      ? ["", `the first ${ORIGINS_SHOWN} of ${origins.length} selected states are shown`]
      : []),
    ...gapLines(gaps),
    ...(cursor ? ["", `there is more: repeat with --cursor ${cursor}`] : []),
  ];
}

/** Each line comes once, where it is first reached. Its steps are split by guard, since two guards may contradict. */
function byLine(edges: readonly EdgeRecord[]): EdgeRecord[][] {
  const guardOf = ({ guard }: EdgeRecord) => guard.join("\n");
  return groupBy(edges, ({ ref }) => placeOf(ref)).flatMap((onLine) => groupBy(onLine, guardOf));
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}
