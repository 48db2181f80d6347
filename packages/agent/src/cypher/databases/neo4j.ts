/** One project's current export on a Neo4j server. */
import { basename } from "node:path";
import { DtgError } from "@dtg/core";
import { Connection, Neo4jFailure, type Neo4jLogin, PROPERTY_GRAPH_VERSION } from "@dtg/export";
import type { Program } from "../../program/program.ts";
import { EXPORT_PARAMETER } from "../guards/confine.ts";
import type { Statement } from "../syntax/draft.ts";
import { type Bounds, type Database, overran, type Rows } from "./database.ts";

/** The server looks for late transactions every two seconds. One that has not answered by then is left. */
const GRACE_SECONDS = 5;
const EXPORTS = `MATCH (p:DtgProject) WHERE p.current IS NOT NULL
  RETURN p.name AS name, p.current AS current, p.version AS version ORDER BY name`;

export interface Neo4jSource extends Neo4jLogin {
  /** The name that it was exported under. By default that of the graph's folder. */
  readonly project?: string;
}

interface Export {
  readonly name: string;
  readonly current: string;
  readonly version: number;
}

export class Neo4jDatabase implements Database {
  readonly dialect = "neo4j";
  private running?: AbortController;
  // Private to the language, so that printing this object does not show the password.
  readonly #source: Neo4jSource;

  constructor(source: Neo4jSource) {
    this.#source = source;
  }

  /** Each query has a connection of its own, so that none is left to keep the process alive or to go stale. */
  async run(program: Program, { text, parameters }: Statement, bounds: Bounds): Promise<Rows> {
    const running = new AbortController();
    this.running = running;
    const connection = await Connection.open({ ...this.#source, retrySeconds: 0, signal: running.signal });
    const late = overran(`${bounds.seconds} s`, this.dialect);
    const timer = setTimeout(() => running.abort(late), (bounds.seconds + GRACE_SECONDS) * 1000);
    try {
      const { name, current } = this.choose(await connection.read((run) => run<Export>(EXPORTS)), program);
      const values = Object.entries({ ...parameters, [EXPORT_PARAMETER]: current });
      const typed = Object.fromEntries(values.map(([key, value]) => [key, withIntegers(value)]));
      const rows = await connection.readFirst(text, typed, bounds);
      return { source: `the export of ${name} on Neo4j, which may be older than the code`, rows };
    } catch (error) {
      if (!(error instanceof Neo4jFailure)) throw error;
      if (error.status.includes("TransactionTimedOut")) throw late;
      if (error.status.includes("Memory")) throw overran("the server's memory", this.dialect);
      throw error.status.includes(".Statement.") ? new DtgError("usage", error.message) : error;
    } finally {
      clearTimeout(timer);
      await connection.close();
    }
  }

  async close(): Promise<void> {
    this.running?.abort(new DtgError("closed", "cypher has been closed"));
  }

  private choose(exports: readonly Export[], { graph }: Program): Export {
    const wanted = this.#source.project ?? (graph.root && basename(graph.root));
    const found = exports.find(({ name }) => name === wanted);
    if (!found) {
      const names = exports.slice(0, 10).map(({ name }) => name);
      const advice = names.length > 0 ? `name a project among ${names.join(", ")}` : "run dtg export --format neo4j";
      throw new DtgError("input", `Neo4j holds no export of ${wanted ?? "this graph"}; ${advice}`);
    }
    if (found.version > PROPERTY_GRAPH_VERSION)
      throw new DtgError("input", `the export of ${found.name} on Neo4j is from a newer dtg`);
    return found;
  }
}

/** The driver sends every number as a float, which LIMIT and range() do not take. */
function withIntegers(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withIntegers);
  return typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
}
