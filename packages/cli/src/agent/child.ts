/** The other end of `RemoteInvestigation`: builds the graph, and answers the server's requests. */
import { setTimeout } from "node:timers/promises";
import { type BuildRequest, buildDTG, DtgError, type Progress } from "@dtg/sdk";
import { Investigation, type InvestigationOptions } from "@dtg/sdk/agent";
import { reportLeftOut, reportOverlay } from "../project.ts";
import { printLines } from "../terminal.ts";
import type { Reply, Request, Work } from "./remote.ts";

/** Clients commonly give up on a call after a minute, and then the model learns nothing of the cause. */
const PATIENCE_MILLISECONDS = 45_000;

export function answerParent(buildOptions: () => Promise<BuildRequest>, options: InvestigationOptions): void {
  const ending = new AbortController();
  const running = new Map<number, AbortController>();
  let stage: Progress["stage"] = "discover";
  let investigation: Investigation | undefined;
  let opening: Promise<Investigation> | undefined;

  /** A build that fails is forgotten, so the next call tries again. */
  function open(): Promise<Investigation> {
    const onProgress = (progress: Progress) => {
      stage = progress.stage;
    };
    opening ??= buildOptions()
      .then((given) => buildDTG({ ...given, confine: true, signal: ending.signal, onProgress }))
      .then(async (graph) => {
        reportLeftOut(graph);
        reportOverlay(graph);
        investigation = await Investigation.open(graph, { ...options, update: true });
        return investigation;
      })
      .catch((error: unknown) => {
        opening = undefined;
        if (!(error instanceof DtgError)) throw error;
        throw new DtgError(error.code, `the project cannot be opened: ${error.message}; put that right and call again`);
      });
    return opening;
  }

  async function outOfPatience(signal: AbortSignal): Promise<never> {
    await setTimeout(PATIENCE_MILLISECONDS, undefined, { signal });
    throw new DtgError("input", `the graph is still being built (stage: ${stage}); repeat this call to go on waiting`);
  }

  async function perform(work: Work, signal: AbortSignal): Promise<Reply["value"]> {
    const opened = investigation ?? (await Promise.race([open(), outOfPatience(signal)]));
    if (work.kind === "summary") return opened.summary({ goal: work.goal });
    return opened.ask(work.name, work.args, { ...work.options, signal });
  }

  async function replyTo(id: number, work: Work): Promise<Reply> {
    const call = new AbortController();
    running.set(id, call);
    try {
      return { id, value: await perform(work, call.signal) };
    } catch (error) {
      if (error instanceof DtgError) return { id, error: { code: error.code, message: error.message } };
      if (!call.signal.aborted) console.error(error);
      return { id, error: { message: error instanceof Error ? error.message : String(error) } };
    } finally {
      call.abort();
      running.delete(id);
    }
  }

  async function end(): Promise<void> {
    ending.abort();
    for (const call of running.values()) call.abort();
    await investigation?.close();
    process.exit();
  }

  process.on("message", async (request: Request) => {
    if (request.kind === "cancel") return running.get(request.id)?.abort();
    const reply = await replyTo(request.id, request);
    if (process.connected) process.send?.(reply);
  });
  for (const event of ["disconnect", "SIGINT", "SIGTERM"]) process.once(event, end);
  if (!process.connected) void end();
  open().catch((error: unknown) => {
    if (!ending.signal.aborted) printLines(process.stderr, [`dtg: ${error instanceof Error ? error.message : error}`]);
  });
}
