/** The flags that several commands share. */
import { type Confidence, DtgError, type Graph, type SearchLimits, type TestLimits } from "@dtg/sdk";
import { type Command, InvalidArgumentError, Option } from "commander";
import { offerWorkingFolder } from "./packages-folder.ts";

const CONFIDENCES: readonly Confidence[] = ["exact", "inferred", "guessed"];

export interface BuildFlags {
  readonly library?: string[];
  readonly include?: string[];
  readonly exclude?: string[];
  readonly frontend?: string[];
  readonly bridge?: string[];
  readonly includeFolder?: string[];
  readonly define?: string[];
  readonly undefine?: string[];
  readonly compileCommands?: string | false;
  readonly config?: string | false;
  readonly trustConfig?: boolean;
  readonly jobs?: number;
  readonly cache?: string | false;
  readonly overlay?: string | false;
  readonly watch?: boolean;
}

export interface TestFlags {
  readonly test?: string[];
  readonly onlyFailing?: boolean;
}

export interface SearchFlags extends BuildFlags, TestFlags {
  readonly directory: string;
  readonly json?: boolean;
  readonly avoid?: string[];
  readonly minConfidence?: Confidence;
  readonly budget?: number;
}

export function wholeNumber(text: string): number {
  if (!/^0*[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}

export function seconds(text: string): number {
  if (!/^\d{1,9}(\.\d+)?$/.test(text) || Number(text) === 0)
    throw new InvalidArgumentError("It must be a number of seconds above 0.");
  return Number(text);
}

export function countFromZero(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 0.");
  return Number(text);
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function addBuildFlags(command: Command): Command {
  // As for a compiler, the last flag for a macro wins. In the library, undefining always does.
  const define = (definition: string, earlier?: readonly string[]) => {
    const [name] = definition.split(/[(=]/, 1);
    const undefine = command.opts<BuildFlags>().undefine?.filter((other) => other !== name);
    command.setOptionValue("undefine", undefine);
    return repeated(definition, earlier);
  };
  return command
    .option("--library <dir>", "a further source folder, read as far as imports reach (repeatable)", repeated)
    .option("--include <pattern>", "read only the files that match, as in .gitignore (repeatable)", repeated)
    .option("--exclude <pattern>", "leave out the files that match (repeatable)", repeated)
    .option("-I, --include-folder <dir>", "a folder in which to look for C headers (repeatable)", repeated)
    .option("-D, --define <name[=text]>", "define a C macro (repeatable)", define)
    .option("-U, --undefine <name>", "take a C macro as not defined (repeatable)", repeated)
    .option(
      "--compile-commands <file>",
      "each C file's flags (default: compile_commands.json at the root or in build/)",
    )
    .option("--no-compile-commands", "use no compile_commands.json")
    .option("--frontend <module>", "a module whose default export adds a language (repeatable)", repeated)
    .option("--bridge <module>", "a module whose default export adds a way from Python into C (repeatable)", repeated)
    .option("--config <file>", "the configuration, over which flags go (default: dtg.config.json at the root)")
    .option("--no-config", "use no configuration file")
    .option("--trust-config", "let the configuration run the modules that it names, and read outside the root")
    .option("--jobs <n>", "the most threads to use (default: one for each core)", wholeNumber)
    .option("--watch", "keep running, and do it again whenever the files change")
    .option("--cache <dir>", "where to keep units and graphs (default: $DTG_CACHE_DIR, or in the user's cache folder)")
    .option("--no-cache", "neither read nor write a cache")
    .option("--overlay <file>", "the test runs to lay over the graph (default: those that dtg observe stored)")
    .option("--no-overlay", "use no test runs")
    .hook("preAction", () =>
      offerWorkingFolder(command.opts<Partial<SearchFlags>>().directory ?? command.args[0] ?? "."),
    );
}

export function addTestFlags(command: Command): Command {
  return command
    .option("--test <id>", "keep to what a recorded test exercised (repeatable)", repeated)
    .option("--only-failing", "keep to what sets the failing tests apart from those that pass");
}

export function testLimits({ test, onlyFailing }: TestFlags): TestLimits {
  return { test, onlyFailing };
}

export function addSearchFlags(command: Command): Command {
  command
    .option("-C, --directory <dir>", "the folder or file to analyse", ".")
    .option("--json", "print the answer as JSON")
    .option("--avoid <selector>", "states that no path may pass (repeatable)", repeated)
    .addOption(new Option("--min-confidence <level>", "take no step that is less sure").choices(CONFIDENCES))
    .option("--budget <n>", "the most search states to visit", wholeNumber)
    .addHelpText("after", SELECTOR_HELP);
  return addBuildFlags(addTestFlags(command));
}

export interface SliceFlags extends TestFlags {
  readonly around?: string[];
  readonly depth?: number;
}

export function addSliceFlags(command: Command): Command {
  return addTestFlags(command)
    .option("--around <selector>", "only the lineage of these states (repeatable)", repeated)
    .option("--depth <n>", "how many edges to go each way from them (default: 8)", countFromZero)
    .hook("preAction", () => {
      const { around, depth, test, onlyFailing } = command.opts<SliceFlags>();
      const given = depth !== undefined ? "--depth" : test ? "--test" : onlyFailing && "--only-failing";
      if (given && !around) throw new DtgError("usage", `${given} needs --around SELECTOR`);
    })
    .addHelpText("after", SELECTOR_HELP);
}

export function sliced(graph: Graph, flags: SliceFlags): Graph {
  const { around, depth } = flags;
  return around ? graph.slice({ around, depth, ...testLimits(flags) }) : graph;
}

export function searchLimits(flags: SearchFlags): SearchLimits {
  const { avoid, minConfidence, budget } = flags;
  return { avoid, minConfidence, budget, ...testLimits(flags) };
}

const SELECTOR_HELP = `
Selectors:
  resize.size                every state of a variable
  param:resize.size          a parameter as it arrives
  arg:open, arg:open#0       the values passed at calls: all, or one by position or name
  ret:read                   the values that calls give back
  'param:f.x["k"][0]->y'     a part of any of these, by key, index or field
  arg:open@src/a.py:12       any of these in a file, or on a line
  src/a.py:12, src/a.py:12:x the states written or read on a line: all, or those of x`;
