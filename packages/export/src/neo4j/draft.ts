/**
 * The life of one export: begun, filled, published (layout.ts has the words).
 *
 * Every transaction first locks the project's node. A project has one draft, and an export that begins makes the last
 * one stale. So nothing waits for a process that was killed, and one that still lives fails at its next transaction. What
 * is stale stays so, and anyone may remove it.
 */
import { randomUUID } from "node:crypto";
import { DtgError } from "@dtg/core";
import { NODE_LABELS, type NodeLabel, PROPERTY_GRAPH_VERSION, RELATIONSHIP_TYPES } from "../property-graph/schema.ts";
import { type Connection, Neo4jFailure, type Parameters, type Run } from "./connection.ts";
import { privateLabel } from "./layout.ts";

/** Nodes removed or shown in one transaction. One that is removed takes several relationships with it. */
const PAGE_SIZE = 2000;

interface ProjectState {
  readonly current: string | null;
  readonly draft: string | null;
  /** How many batches of the draft are written. */
  readonly batches: number | null;
  readonly stale: readonly string[];
  readonly version: number | null;
}

// Writing a property takes the node's lock until the transaction ends.
const LOCK = `MERGE (p:DtgProject {name: $project}) SET p.lock = true REMOVE p.lock
  RETURN p.current AS current, p.draft AS draft, p.batches AS batches, coalesce(p.stale, []) AS stale,
    p.version AS version`;
const UPDATE = "MATCH (p:DtgProject {name: $project}) SET";

const nodesOf = (label: NodeLabel) => `MATCH (n:${privateLabel(label)}) WHERE n.dtgExport = $export AND n.id > $after`;

/** Each is run on one page of an export's `nodes`, and gives the number that it is `done` with. */
const showing = (label: NodeLabel) => `CALL { WITH nodes UNWIND nodes AS n SET n:${label} RETURN count(*) AS done }`;
/** A node that a relationship of someone else's holds on to is only hidden. */
const removing = (label: NodeLabel) => `CALL { WITH nodes UNWIND nodes AS n
    MATCH (n)-[r:${RELATIONSHIP_TYPES.join("|")}]-(other) WHERE other.dtgExport = $export
    WITH DISTINCT r DELETE r }
  CALL { WITH nodes UNWIND nodes AS n WITH n WHERE EXISTS { (n)--() } REMOVE n:${label} }
  CALL { WITH nodes UNWIND nodes AS n WITH n WHERE NOT EXISTS { (n)--() } DELETE n RETURN count(*) AS done }`;

export class Draft {
  private readonly id = randomUUID();
  private batches = 0;

  constructor(
    private readonly connection: Connection,
    private readonly project: string,
  ) {}

  async begin(): Promise<void> {
    await this.locked(async (run, { draft, stale, version }) => {
      if ((version ?? 0) > PROPERTY_GRAPH_VERSION) {
        throw new DtgError("output", `a newer dtg exported the project ${this.project}; upgrade, or use another name`);
      }
      if (draft === this.id || stale.includes(this.id)) return;
      await run(`${UPDATE} p.draft = $id, p.batches = 0, p.stale = $stale`, { stale: stale.concat(draft ?? []) });
    });
  }

  /** Runs the statement exactly once, however often its transaction is tried. `$id` is the export's. */
  async add(cypher: string, parameters: Parameters): Promise<void> {
    await this.locked(async (run, { draft, batches }) => {
      if (draft !== this.id) throw this.overtaken();
      if (batches !== this.batches) return;
      await run(cypher, parameters);
      await run(`${UPDATE} p.batches = p.batches + 1`);
    });
    this.batches++;
  }

  /**
   * Moves the public labels from the current export to this one, in one transaction. It changes no property of theirs,
   * which would take three times the memory. If `gradual`, the labels are given page by page, and the old export keeps
   * its own until it is removed.
   */
  async publish(gradual: boolean): Promise<void> {
    if (gradual) await this.eachPage(this.id, showing, () => {});
    await this.locked(async (run, { current, draft, stale }) => {
      if (current === this.id) return;
      if (draft !== this.id) throw this.overtaken();
      for (const label of gradual ? [] : NODE_LABELS) {
        if (current !== null) await run(`${nodesOf(label)} REMOVE n:${label}`, { export: current, after: "" });
        await run(`${nodesOf(label)} SET n:${label}`, { export: this.id, after: "" });
      }
      await run(
        `${UPDATE} p.current = $id, p.stale = $stale, p.version = toInteger($version) REMOVE p.draft, p.batches`,
        { stale: stale.concat(current ?? []), version: PROPERTY_GRAPH_VERSION },
      );
    }).catch((error: unknown) => {
      if (!(error instanceof Neo4jFailure && /Memory/.test(error.status))) throw error;
      const advice = "give it more heap, or use --gradual (the gradual option)";
      throw new DtgError("output", `the server cannot switch exports in one transaction: ${advice}. ${error.message}`);
    });
  }

  /** Removes the project's stale exports. Gives the number of their nodes that others' relationships keep. */
  async removeStale(onRemoved: (count: number) => void): Promise<number> {
    let kept = 0;
    for (const stale of await this.locked(async (_, state) => state.stale)) {
      const left = await this.eachPage(stale, removing, onRemoved);
      kept += left;
      if (left > 0) continue;
      await this.locked((run) => run(`${UPDATE} p.stale = [id IN p.stale WHERE id <> $stale]`, { stale }));
    }
    return kept;
  }

  /** Runs the action on all the nodes of an export, and gives the number that it was not done with. */
  private async eachPage(id: string, action: (label: NodeLabel) => string, onDone: (count: number) => void) {
    let left = 0;
    for (const label of NODE_LABELS) {
      const cypher = `${nodesOf(label)} WITH n ORDER BY n.dtgExport, n.id LIMIT ${PAGE_SIZE}
        WITH collect(n) AS nodes, max(n.id) AS last ${action(label)} RETURN last, size(nodes) AS seen, done`;
      for (let after: string | null = ""; after !== null; ) {
        const parameters: Parameters = { export: id, after };
        const [{ last, seen, done }] = await this.locked((run, { draft }) => {
          if (id === this.id && draft !== id) throw this.overtaken();
          return run<{ last: string; seen: number; done: number }>(cypher, parameters);
        });
        left += seen - done;
        if (done > 0) onDone(done);
        after = seen < PAGE_SIZE ? null : last;
      }
    }
    return left;
  }

  /** A transaction that holds the project's lock, and whose statements are given `$project` and `$id`. */
  private locked<T>(work: (run: Run, state: ProjectState) => Promise<T>): Promise<T> {
    const { project, id } = this;
    return this.connection.write(async (run) => {
      const [state] = await run<ProjectState>(LOCK, { project });
      return work((cypher, parameters) => run(cypher, { project, id, ...parameters }), state);
    });
  }

  private overtaken(): DtgError {
    return new DtgError("output", `a later export of the project ${this.project} has begun, so this one stopped`);
  }
}
