import type { Command } from "commander";
import { addInvestigationFlags } from "../agent/flags.ts";
import type { AskFlags } from "../agent/run-ask.ts";
import { wholeNumber } from "../flags.ts";

const HELP = `
Arguments are bare values in order, name=value, --name value, or one JSON object:
  dtg ask --list
  dtg ask source-to-sink --help
  dtg ask source-to-sink param:resize.size arg:malloc scope=program`;

export function addAskCommand(program: Command): void {
  const command = program
    .command("ask")
    .description("put a named question to the graph, and get a short answer with its evidence")
    .argument("[capability]", "a capability, an action of the navigator, search or cypher")
    .argument("[args...]", "its arguments")
    .allowUnknownOption()
    .helpOption(false)
    .option("-h, --help", "explain the capability, or this command")
    .option("-C, --directory <dir>", "the folder or file to analyse", ".")
    .option("--json", "print the answer as JSON")
    .option("--cursor <cursor>", "go on from the previous page of the same question")
    .option("--tokens <n>", "the most that the answer may take (default: 1000)", wholeNumber)
    .option("--list", "list the capabilities, and build nothing")
    .option("--summary", "print the running summary of the investigation in --state")
    .option("--replay <file>", "check the steps of a trace against the code as it is now")
    .addHelpText("after", HELP);
  addInvestigationFlags(command).action(async (name: string | undefined, words: string[], flags: AskFlags) => {
    if (flags.help && name === undefined) command.help();
    const { runAsk } = await import("../agent/run-ask.ts");
    await runAsk(name, words, flags);
  });
}
