/** Kùzu or Ladybug, read-only and in a child process, which is killed when a query runs out of time. */
import { mkdtempSync, rmSync } from "node:fs";
import { stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DtgError } from "@dtg/core";
import {
  EngineError,
  type EngineName,
  type EngineProcess,
  installedEngine,
  type OpenDatabase,
  openDatabase,
} from "@dtg/export";
import { clipped } from "../../ask/tokens.ts";
import type { Program } from "../../program/program.ts";
import type { Statement } from "../syntax/draft.ts";
import { type Bounds, type Database, overran, type Rows } from "./database.ts";
import { store, storedPath, touch } from "./store.ts";

const LONGEST_DETAIL = 400;

export interface EmbeddedSettings {
  readonly database?: string;
  readonly engine?: EngineName;
  readonly cache?: string | false;
  readonly memoryMiB: number;
}

export class EmbeddedDatabase implements Database {
  readonly dialect = "embedded";
  private readonly closing = new AbortController();
  /** `of` tells whether it is still the one to ask. */
  private open?: OpenDatabase & { readonly of: Program | string };
  /** Without ORDER BY, a query that is cut may give other rows each time, and its pages must agree. */
  private last?: { readonly question: string; readonly answer: Rows };
  private scratch?: string;

  constructor(private readonly settings: EmbeddedSettings) {}

  async absentTables(program: Program): Promise<readonly string[]> {
    return (await this.openFor(program)).absentTables;
  }

  async run(program: Program, statement: Statement, bounds: Bounds): Promise<Rows> {
    const { process: engine } = await this.openFor(program);
    const question = JSON.stringify([statement, bounds.rows]);
    if (this.last?.question !== question) this.last = { question, answer: await this.query(engine, statement, bounds) };
    return this.last.answer;
  }

  async close(): Promise<void> {
    this.closing.abort(new DtgError("closed", "cypher has been closed"));
    await this.stop();
    process.off("exit", this.removeScratch);
    this.removeScratch();
  }

  private async query(
    engine: EngineProcess,
    { text, parameters }: Statement,
    { rows, seconds }: Bounds,
  ): Promise<Rows> {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      void engine.stop();
    }, seconds * 1000);
    const { title } = engine.engine;
    try {
      const result = await engine.query(text, parameters, rows);
      const named =
        this.settings.database && `the export in ${this.settings.database}, which may be older than the code`;
      return { source: `${named ?? "the current graph"}, on ${title}`, rows: result.rows };
    } catch (error) {
      if (isLate) throw overran(`${seconds} s`, this.dialect);
      if (!(error instanceof EngineError)) throw error;
      if (/^Buffer manager exception|^out of memory|bad_alloc/.test(error.message)) {
        await this.stop();
        throw overran(`${this.settings.memoryMiB} MiB`, this.dialect);
      }
      throw new DtgError("usage", `${title} could not run the query: ${clipped(error.message, LONGEST_DETAIL)}`);
    } finally {
      clearTimeout(timer);
    }
  }

  private async openFor(program: Program): Promise<OpenDatabase> {
    const { database } = this.settings;
    const of = database === undefined ? program : await identityOf(database);
    if (this.open?.of === of && this.open.process.isRunning) return this.open;
    await this.stop();
    this.open = { of, ...(await (database === undefined ? this.openStored(program) : this.openAt(database))) };
    return this.open;
  }

  private async openStored(program: Program): Promise<OpenDatabase> {
    const { cache, engine = installedEngine() } = this.settings;
    const openIn = async (folder: string): Promise<OpenDatabase> => {
      const path = storedPath(folder, program, engine);
      // One that is damaged, or from another release of the engine, is made again.
      const found = (await touch(path)) && (await this.openAt(path).catch(() => undefined));
      if (found) return found;
      await store(folder, program, engine, this.closing.signal);
      return this.openAt(path);
    };
    if (!cache) return openIn(this.scratchFolder());
    return openIn(join(cache, "cypher")).catch((error: unknown) => {
      // A cache that cannot be written costs only time.
      if (error instanceof DtgError && error.code !== "output") throw error;
      return openIn(this.scratchFolder());
    });
  }

  private openAt(path: string): Promise<OpenDatabase> {
    const bufferBytes = this.settings.memoryMiB * 2 ** 20;
    return openDatabase(path, { bufferBytes, signal: this.closing.signal });
  }

  private async stop(): Promise<void> {
    const { open } = this;
    this.open = undefined;
    this.last = undefined;
    await open?.process.stop();
  }

  private scratchFolder(): string {
    if (this.scratch === undefined) {
      this.scratch = mkdtempSync(join(tmpdir(), "dtg-cypher-"));
      process.once("exit", this.removeScratch);
    }
    return this.scratch;
  }

  private readonly removeScratch = (): void => {
    if (this.scratch !== undefined) rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  };
}

/** Changes when the file is exported again. */
async function identityOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile())
    throw new DtgError("input", `there is no database at ${path}; write one with dtg export --format ladybug`);
  return `${stats.ino} ${stats.mtimeMs}`;
}
