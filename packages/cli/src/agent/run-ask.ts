/** The work of `dtg ask`, apart from the command so that no other command loads the capabilities. */
import { DtgError } from "@dtg/sdk";
import { catalogue, checkCall, explain, formatAnswer, Investigation, type ReplayedStep, replay } from "@dtg/sdk/agent";
import { interruptibly } from "../interrupts.ts";
import { reportDiagnostics, withProject } from "../project.ts";
import { counted, printJson, printLines, shortened } from "../terminal.ts";
import { type InvestigationFlags, investigationOptions } from "./flags.ts";
import { argumentsFrom } from "./words.ts";

const ARGUMENTS_SHOWN = 100;

export interface AskFlags extends InvestigationFlags {
  readonly directory: string;
  readonly json?: boolean;
  readonly help?: boolean;
  readonly cursor?: string;
  readonly tokens?: number;
  readonly list?: boolean;
  readonly summary?: boolean;
  readonly replay?: string;
}

const print = (text: string): void => printLines(process.stdout, text.split("\n"));

export async function runAsk(name: string | undefined, words: readonly string[], flags: AskFlags): Promise<void> {
  if (name?.startsWith("-"))
    throw new DtgError("usage", `unknown option '${name}'; a capability comes before its arguments`);
  if ([name, flags.list, flags.summary, flags.replay].filter((mode) => mode !== undefined).length !== 1)
    throw new DtgError("usage", "give one of a capability, --list, --summary and --replay FILE");
  if (flags.replay !== undefined) return checkTrace(flags.replay, flags);
  if (flags.list) return list(flags);
  if (name === undefined) return summarise(flags);
  return flags.help ? print(explain(name)) : answer(name, words, flags);
}

function list({ json }: AskFlags): void {
  const { capabilities, actions } = catalogue();
  const all = [...capabilities, ...actions];
  const width = Math.max(...all.map(({ name }) => name.length));
  const lines = all.flatMap(({ name, group, means }, at) => [
    ...(group === all[at - 1]?.group ? [] : [`${group}:`]),
    `  ${name.padEnd(width)}  ${means}`,
  ]);
  if (json) printJson(all);
  else printLines(process.stdout, [...lines, "", "dtg ask NAME --help explains one."]);
}

function investigating(flags: AskFlags, use: (investigation: Investigation) => Promise<void>): Promise<void> {
  return withProject(flags.directory, flags, async (graph) => {
    const investigation = await Investigation.open(graph, investigationOptions(flags));
    await use(investigation).finally(() => investigation.close());
    reportDiagnostics(graph);
  });
}

function answer(name: string, words: readonly string[], flags: AskFlags): Promise<void> {
  // A wrong call is refused before a build that may be long.
  const entry = checkCall(name);
  const args = argumentsFrom(entry, words);
  checkCall(name, args);
  return investigating(flags, (investigation) => {
    const step = async (signal?: AbortSignal) => {
      const found = await investigation.ask(entry.name, args, { cursor: flags.cursor, tokens: flags.tokens, signal });
      if (flags.json) printJson(found);
      else print(formatAnswer(found));
    };
    // Any other step holds the thread, and is best ended at once.
    return entry.name === "run-test" ? interruptibly(step) : step();
  });
}

function summarise(flags: AskFlags): Promise<void> {
  if (flags.state === undefined) throw new DtgError("usage", "--summary needs --state FILE");
  return investigating(flags, async (investigation) => {
    if (flags.json) printJson(investigation);
    else print(await investigation.summary({ goal: flags.goal }));
  });
}

function checkTrace(trace: string, flags: AskFlags): Promise<void> {
  if (flags.trace !== undefined || flags.state !== undefined)
    throw new DtgError("usage", "--replay writes nothing; leave out --trace and --state");
  return withProject(flags.directory, flags, async (graph) => {
    const { cypher, tests } = investigationOptions(flags);
    const steps = await replay(graph, trace, { cypher, tests });
    if (flags.json) printJson(steps);
    else printLines(process.stdout, describeReplay(steps));
    process.exitCode = steps.some(({ status }) => status === "changed") ? 1 : 0;
  });
}

function describeReplay(steps: readonly ReplayedStep[]): string[] {
  const count = (wanted: ReplayedStep["status"]) => steps.filter(({ status }) => status === wanted).length;
  const skipped = count("skipped") > 0 ? `, ${count("skipped")} skipped` : "";
  return [
    ...steps.flatMap(({ step, status, capability, arguments: args, difference }) => [
      `${step}. ${status.padEnd(7)} ${capability} ${shortened(JSON.stringify(args), ARGUMENTS_SHOWN)}`,
      ...(difference ? [`     ${difference}`] : []),
    ]),
    `${counted(steps.length, "step")}: ${count("holds")} the same, ${count("moved")} moved, ${count("changed")} changed${skipped}`,
  ];
}
