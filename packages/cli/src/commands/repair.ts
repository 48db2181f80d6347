import type { Command } from "commander";
import { addBatchFlags, type BatchFlags } from "../repair/batch-flags.ts";
import { addRepairFlags } from "../repair/flags.ts";

const HELP = `
  dtg repair --issue bug.md --test "pytest -q" --model anthropic/NAME > fix.diff
  dtg repair --issue bug.md --test pytest --build "python setup.py build_ext -i" --model openai/NAME --apply
  dtg repair --issue - --test pytest --model NAME --base-url http://localhost:8080/v1
  dtg repair --batch instances.jsonl --model gemini/NAME -o predictions.jsonl

The commands run in a copy of the folder, with your rights and in no sandbox. Keys come from OPENAI_API_KEY,
ANTHROPIC_API_KEY or GEMINI_API_KEY. The diff goes to standard output, and the report to standard error.
The exit status is 0 if there is a patch, and 1 if there is none or --apply could not write it.
With --batch it is 0 if every instance has a prediction.`;

export function addRepairCommand(program: Command): void {
  const command = program
    .command("repair")
    .description("have a language model mend what a report describes, and test its patch in a copy")
    .usage("--issue <file> --test <command> --model <provider/name> [options]")
    .addHelpText("after", HELP);
  addBatchFlags(addRepairFlags(command)).action(async (flags: BatchFlags) => {
    if (flags.batch !== undefined) return (await import("../repair/batch.ts")).runBatch(flags.batch, flags);
    const { runRepair } = await import("../repair/run-repair.ts");
    await runRepair(flags);
  });
}
