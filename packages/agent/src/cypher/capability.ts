/** Raw Cypher, for what no named capability answers. docs/cypher.md gives the rules. */
import { checkOptionNames, DtgError, oneOf } from "@dtg/core";
import { ENGINE_NAMES, type EngineName } from "@dtg/export";
import { type Capability, capability, type Finding, type Item } from "../ask/capability.ts";
import { counted } from "../program/places.ts";
import type { Database, Rows } from "./databases/database.ts";
import { EmbeddedDatabase } from "./databases/embedded.ts";
import { Neo4jDatabase, type Neo4jSource } from "./databases/neo4j.ts";
import { type Guarded, guard } from "./guards/guard.ts";
import { itemOf } from "./items.ts";
import type { Values } from "./syntax/draft.ts";

/** The embedded engines allow no more. */
const DEEPEST = 30;
const DEFAULT_MEMORY_MIB = 1024;
const LEAST_MEMORY_MIB = 64;

export interface CypherOptions {
  /** A Kùzu or Ladybug export to ask. By default one is made from the graph, and again when that changes. */
  readonly database?: string;
  /** Ask an export on a Neo4j server instead. */
  readonly neo4j?: Neo4jSource;
  /** Which engine makes the database. By default Ladybug if it is installed, else Kùzu. */
  readonly engine?: EngineName;
  /** The folder that keeps it for other processes. By default it is temporary. */
  readonly cache?: string | false;
  /** The size of an embedded engine's buffer pool. 1,024 by default. */
  readonly memoryMiB?: number;
}

/** Nothing is loaded, made or opened before the first query. */
export function cypherCapability(options: CypherOptions = {}): Capability & { close(): Promise<void> } {
  const database = databaseFor(options);
  let queue: Promise<unknown> = Promise.resolve();
  let isClosed = false;
  const cypher = capability({
    name: "cypher",
    group: "search",
    means: "The rows of a read-only Cypher query on the property graph, checked against its schema and your goal.",
    useWhen: "No named capability fits, as for a count, a ranking or a pattern over the whole graph.",
    proves: "The graph holds each row.",
    doesNotProve: "That data flows along a path, or, if there is no row, that the code has no such thing.",
    parameters: {
      query: {
        type: "text",
        required: true,
        about: "one query over State, Function, Block, Class, Test and Region nodes",
      },
      goal: { type: "text", about: "what you want to learn, in words; a query that seems to differ gets a warning" },
      parameters: { type: "text", orObject: true, about: 'the values of its $parameters, as JSON: {"name": "resize"}' },
      rows: { type: "integer", default: 100, most: 10_000, about: "the most rows" },
      depth: { type: "integer", default: DEEPEST, most: DEEPEST, about: "the most steps of a path of variable length" },
      seconds: { type: "integer", default: 10, most: 120, about: "when the query is stopped" },
    },
    async run(program, { query, goal, parameters, rows, depth, seconds }) {
      // One more row than is shown tells whether there are more.
      const bounds = { rows: rows + 1, depth, seconds };
      const request = { query, goal, parameters: readValues(parameters), ...bounds };
      const guarded = await guard(request, database.dialect);
      const result = queue.then(async () => {
        if (isClosed) throw new DtgError("closed", "cypher has been closed");
        const absent = (await database.absentTables?.(program)) ?? [];
        const statement = absent.length === 0 ? guarded : await guard(request, database.dialect, absent);
        return database.run(program, statement, bounds);
      });
      queue = result.catch(() => {});
      return findingOf(guarded, await result, rows, depth);
    },
  });
  const close = async () => {
    isClosed = true;
    await database.close();
    await queue;
  };
  return { ...cypher, close };
}

function databaseFor(options: CypherOptions): Database {
  checkOptionNames("cypher", options, ["database", "neo4j", "engine", "cache", "memoryMiB"]);
  const { database, neo4j, engine, memoryMiB = DEFAULT_MEMORY_MIB } = options;
  if (neo4j && database !== undefined)
    throw new DtgError("usage", "give cypher a database or a Neo4j server, not both");
  if (engine !== undefined) oneOf("engine", engine, ENGINE_NAMES);
  if (!Number.isInteger(memoryMiB) || memoryMiB < LEAST_MEMORY_MIB)
    throw new DtgError("usage", `memoryMiB must be a whole number from ${LEAST_MEMORY_MIB}`);
  return neo4j ? new Neo4jDatabase(neo4j) : new EmbeddedDatabase({ ...options, memoryMiB });
}

function readValues(json = "{}"): Values {
  const wrong = (problem: string) => new DtgError("usage", `'parameters' ${problem}, as in {"name": "resize"}`);
  let values: unknown;
  try {
    values = JSON.parse(json);
  } catch {
    throw wrong("must be JSON");
  }
  if (typeof values !== "object" || values === null || Array.isArray(values)) throw wrong("must be an object");
  const scalars: unknown[] = Object.values(values).flat();
  if (scalars.some((value) => typeof value === "object" && value !== null))
    throw wrong("may hold only strings, numbers, booleans, null and lists of those");
  return { ...values };
}

const byText = new Intl.Collator("en", { numeric: true }).compare;

function findingOf({ warnings, cutPaths, isOrdered }: Guarded, found: Rows, rows: number, depth: number): Finding {
  const items = found.rows.slice(0, rows).map(itemOf);
  if (!isOrdered) items.sort((a, b) => byText(a.at, b.at) || byText(a.text, b.text));
  const isEmpty = items.length === 0;
  const clauses = [
    isEmpty
      ? "no rows, which does not prove that the code has none: a name may differ, and the graph has no edges where code could not be followed"
      : counted(items.length, "row"),
    found.rows.length > rows && `cut there, and more match (raise rows${isOrdered ? "" : ", or choose with ORDER BY"})`,
    cutPaths.length > 0 && `${[...new Set(cutPaths)].join(", ")} was cut at ${counted(depth, "step")}`,
    warnings.length > 0 && counted(warnings.length, "warning"),
  ];
  return {
    summary: clauses.filter(Boolean).join("; "),
    ...(isEmpty && { verdict: "unknown" }),
    scope: `${found.source}; Cypher reports no gaps`,
    items: [...warnings.map((text): Item => ({ at: "query", text, warning: true })), ...items],
  };
}
