/** `dtg repair` for one report. All that can be found wrong without the graph is, before that is built. */
import { formatRepair, openModel, type RepairEvent, type RepairResult, repair } from "@dtg/repair";
import { checkDestination, DtgError } from "@dtg/sdk";
import { interruptibly } from "../interrupts.ts";
import { readIssue } from "../issue-file.ts";
import { withProject } from "../project.ts";
import { printJson, printLines } from "../terminal.ts";
import { checkDiffFile, printDiff, saveDiff } from "./diff-output.ts";
import { modelOptions, type RepairFlags, repairOptions } from "./flags.ts";
import { activityAfter } from "./progress.ts";

const NO_FAILING_TEST =
  "dtg: add a test that fails as the report says, or ask for a patch all the same with --unverified";

function present(result: RepairResult, file: string | undefined, { json, apply }: RepairFlags): void {
  const { patch, status, applied } = result;
  const fault = patch && file !== undefined ? saveDiff(patch, file) : undefined;
  if (json) printJson({ ...result, patch: patch && { ...patch, bytes: undefined } });
  else {
    printLines(process.stderr, formatRepair(result).split("\n"));
    if (status === "no-failing-test") printLines(process.stderr, [NO_FAILING_TEST]);
    // A patch that could not be saved has still been paid for.
    if (patch && (file === undefined || fault)) printDiff(patch);
  }
  if (fault) throw new DtgError("output", fault);
  process.exitCode = patch && (applied || !apply) ? 0 : 1;
}

export async function runRepair(flags: RepairFlags): Promise<void> {
  const { issue, test, mustPass: targets, unverified, apply, trace } = flags;
  if (issue === undefined) throw new DtgError("usage", "repair needs --issue FILE");
  if (test === undefined && (targets || !unverified)) throw new DtgError("usage", "repair needs --test COMMAND");
  const model = await openModel(modelOptions(flags));
  const file = flags.output === "-" ? undefined : flags.output;
  if (file !== undefined) await checkDiffFile(file);
  if (trace !== undefined) await checkDestination(trace, { overwrite: true });
  const report = await readIssue(issue);
  await withProject(flags.directory, { ...flags, overlay: false }, (graph, progress) =>
    interruptibly(async (signal) => {
      const onProgress = (event: RepairEvent) => {
        const activity = activityAfter(event);
        if (activity) progress.show(activity);
      };
      const options = { ...repairOptions(flags), graph, report, model, targets, unverified, apply, signal, onProgress };
      present(await repair(options).finally(() => progress.clear()), file, flags);
    }),
  );
}
