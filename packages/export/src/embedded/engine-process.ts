/**
 * An engine in a process of its own. The two engines crash if they share one, and this way neither a native fault nor a
 * query that never ends can harm the caller.
 */
import { type ChildProcess, fork } from "node:child_process";
import { DtgError } from "@dtg/core";
import { type Engine, locateEngine, unusable } from "./engines.ts";
import type { Parameters, QueryResult, Reply, Request } from "./protocol.ts";

/** Strings, quoted names and comments. */
const QUOTED = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\/\/[^\r\n]*|\/\*.*?\*\//gs;
/** The statements that download an extension. A read-only database allows them. */
const DOWNLOAD = /^\W*(?:(?:EXPLAIN|LOGICAL|PROFILE|FORCE)\W+)*(?:INSTALL|UPDATE)\b/i;

/** The engine refused a request, or died. The message is the engine's own. */
export class EngineError extends Error {
  override readonly name = "EngineError";
}

export interface ProcessOptions {
  /** Where relative paths in statements start. */
  readonly cwd?: string;
  /** Stops the process. What is under way rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface MemoryOptions {
  /** The size of the buffer pool; the process ends at about twice that. By default most of the machine's memory. */
  readonly bufferBytes?: number;
}

interface Waiter {
  resolve(result: QueryResult): void;
  reject(reason: unknown): void;
}

/** While it has nothing to do it does not keep the caller's process alive, and it never outlives it. */
export class EngineProcess {
  readonly #child: ChildProcess;
  readonly #gone: Promise<void>;
  readonly #waiting: Waiter[] = [];
  #ended?: { readonly reason: unknown };

  /** Rejects, with the command that helps, if the engine is missing or does not load. */
  static async start(engine: Engine, options: ProcessOptions = {}): Promise<EngineProcess> {
    options.signal?.throwIfAborted();
    const module = locateEngine(engine);
    const started = new EngineProcess(engine, options);
    try {
      await started.#request({ kind: "load", module });
      return started;
    } catch (error) {
      await started.stop();
      throw error instanceof EngineError ? unusable(engine, error.message.split("\n")[0]) : error;
    }
  }

  private constructor(
    readonly engine: Engine,
    { cwd, signal }: ProcessOptions,
  ) {
    const child = fork(new URL("./engine.js", import.meta.url), {
      cwd,
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const abort = () => this.#end(signal?.reason);
    signal?.addEventListener("abort", abort);
    this.#child = child;
    this.#gone = new Promise((resolve) => {
      const gone = (cause: string) => {
        signal?.removeEventListener("abort", abort);
        this.#end(new EngineError(`the process that runs ${engine.title} ended (${cause})`));
        resolve();
      };
      child.on("exit", (status, killer) => gone(killer ?? `status ${status}`));
      child.on("error", (error) => gone(error.message));
    });
    child.on("message", (reply: Reply) => {
      const waiter = this.#waiting.shift();
      if (waiter && this.#waiting.length === 0) this.#keepAlive(false);
      if ("error" in reply) waiter?.reject(new EngineError(reply.error));
      else waiter?.resolve(reply.result);
    });
  }

  get isRunning(): boolean {
    return this.#ended === undefined;
  }

  /** Once only. Unless `readOnly`, it makes the database if there is none. */
  async open(path: string, { readOnly, bufferBytes }: { readonly readOnly: boolean } & MemoryOptions): Promise<void> {
    await this.#request({ kind: "open", path, readOnly, bufferBytes });
  }

  /** Runs one statement, after those sent before it. A read-only database still allows `LOAD FROM` and `COPY TO`. */
  async query(cypher: string, parameters: Parameters = {}, mostRows?: number): Promise<QueryResult> {
    if (DOWNLOAD.test(cypher.replace(QUOTED, " ")))
      throw new DtgError("usage", "dtg installs no extension of an engine");
    return this.#request({ kind: "query", cypher, parameters, mostRows });
  }

  /** Lets what was sent finish, closes the database and ends the process. */
  async close(): Promise<void> {
    await this.#request({ kind: "close" }).finally(() => this.stop());
  }

  /** Ends the process at once, whatever it is doing. Resolves when its locks are free. */
  async stop(): Promise<void> {
    this.#end(new DtgError("closed", `${this.engine.title} has been stopped`));
    await this.#gone;
  }

  #request(request: Request): Promise<QueryResult> {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended.reason);
      // A send fails only if the child is gone, and its exit says why.
      this.#child.send(request, () => {});
      this.#waiting.push({ resolve, reject });
      this.#keepAlive(true);
    });
  }

  #end(reason: unknown): void {
    if (this.#ended) return;
    this.#ended = { reason };
    this.#keepAlive(true);
    this.#child.kill("SIGKILL");
    for (const waiter of this.#waiting.splice(0)) waiter.reject(reason);
  }

  #keepAlive(alive: boolean): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[alive ? "ref" : "unref"]();
  }
}
