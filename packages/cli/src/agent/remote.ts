/**
 * An investigation in a child process. Parts of a build and most queries hold their thread, which in the server's own
 * process would delay the protocol. A child can also be stopped at any point, may run out of memory without ending the
 * server, and has no way to the server's standard output.
 */
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { DtgError, type DtgErrorCode } from "@dtg/sdk";
import type { Answer, Investigator, StepOptions } from "@dtg/sdk/agent";

/** Set for the child, which is this same command. */
export const CHILD_VARIABLE = "DTG_MCP_CHILD";
/** For the child to remove its temporary files. One that is busy for longer is killed. */
const GRACE_MILLISECONDS = 1500;

export type Work =
  | { readonly kind: "ask"; readonly name: string; readonly args: object; readonly options: StepOptions }
  | { readonly kind: "summary"; readonly goal?: string };
export type Request = (Work | { readonly kind: "cancel" }) & { readonly id: number };

export interface Reply {
  readonly id: number;
  readonly value?: Answer | string;
  readonly error?: { readonly code?: DtgErrorCode; readonly message: string };
}

export class RemoteInvestigation implements Investigator {
  private child?: ChildProcess = this.start();
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;

  constructor(readonly runsTests: boolean) {}

  ask(name: string, args: object = {}, { signal, ...options }: StepOptions = {}): Promise<Answer> {
    return this.send({ kind: "ask", name, args, options }, signal) as Promise<Answer>;
  }

  summary({ goal }: { readonly goal?: string } = {}): Promise<string> {
    return this.send({ kind: "summary", goal }) as Promise<string>;
  }

  async close(): Promise<void> {
    const { child } = this;
    if (!child) return;
    const timer = setTimeout(() => child.kill("SIGKILL"), GRACE_MILLISECONDS);
    if (child.connected) child.disconnect();
    await once(child, "exit");
    clearTimeout(timer);
  }

  private start(): ChildProcess {
    const child = fork(process.argv[1], process.argv.slice(2), {
      env: { ...process.env, [CHILD_VARIABLE]: "1" },
      stdio: ["ignore", process.stderr.fd, "inherit", "ipc"],
    });
    const lost = (cause: string) => {
      if (this.child !== child) return;
      this.child = undefined;
      const message = `the analysis stopped (${cause}), perhaps for want of memory; the next call starts it again`;
      for (const [id, settle] of this.waiting) settle({ id, error: { code: "closed", message } });
    };
    child.on("message", (reply: Reply) => this.waiting.get(reply.id)?.(reply));
    child.on("exit", (status, signal) => lost(signal ?? `status ${status}`));
    child.on("error", ({ message }) => lost(message));
    return child;
  }

  private async send(work: Work, signal?: AbortSignal): Promise<Reply["value"]> {
    signal?.throwIfAborted();
    this.child ??= this.start();
    const { child } = this;
    const id = ++this.lastId;
    // A message that cannot be sent means that the child is ending, which settles every call.
    const post = (request: Request) => child.send(request, () => {});
    signal?.addEventListener("abort", () => post({ kind: "cancel", id }), { once: true });
    const { value, error } = await new Promise<Reply>((resolve) => {
      this.waiting.set(id, resolve);
      post({ ...work, id });
    });
    this.waiting.delete(id);
    if (error) throw error.code ? new DtgError(error.code, error.message) : new Error(error.message);
    return value;
  }
}
