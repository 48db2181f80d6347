/** Turns the rows of functions, blocks and classes into public records. */

import { BLOCK_EXITS, CONFIDENCES, type GraphTables, NODE_ROLES } from "../graph/tables.ts";
import { type Location, NONE } from "../ir/unit.ts";
import { bisect } from "../support/bisect.ts";
import { addTo } from "../support/groups.ts";
import { listAt } from "../support/lists.ts";
import type { NodeIds } from "./ids.ts";
import { functionLocation, runtimeMark, spanAt, spanLocation } from "./places.ts";
import type { RecordMaker } from "./record-maker.ts";
import type { BlockRecord, ClassRecord, FunctionRecord } from "./records.ts";

export class Structure {
  private classIds?: readonly string[];
  private callsByCaller?: Map<number, number[]>;

  constructor(
    private readonly tables: GraphTables,
    private readonly ids: NodeIds,
    private readonly records: RecordMaker,
  ) {}

  function(index: number): FunctionRecord {
    const { tables, ids } = this;
    const { links, lists, strings } = tables;
    const { name, file, summary, owner, parameters, firstNode, nodeCount } = tables.functions[index];
    return {
      id: ids.ofFunction(index),
      name,
      language: tables.files[file].language,
      location: functionLocation(tables, index),
      summary: summary || null,
      owner: owner === NONE ? null : this.classId(owner),
      parameters: listAt(lists, parameters).map((parameter) => strings[parameter]),
      states: Array.from({ length: nodeCount }, (_, offset) => ids.of(firstNode + offset)),
      calls: this.callsOf(index).map((link) => ({
        callee: ids.ofFunction(links.callee[link]),
        site: spanLocation(tables, links.span[link]),
        confidence: CONFIDENCES[links.confidence[link]],
        ...runtimeMark(tables, link),
      })),
    };
  }

  /** One link for each callee and site. */
  callsOf(caller: number): readonly number[] {
    if (!this.callsByCaller) {
      this.callsByCaller = new Map();
      for (const link of this.records.distinctCalls((callee) => callee))
        addTo(this.callsByCaller, this.tables.links.caller[link], link);
    }
    return this.callsByCaller.get(caller) ?? [];
  }

  blocksOf(owner: number): BlockRecord[] {
    const { tables, ids } = this;
    const { blocks, lists } = tables;
    const { firstBlock, blockCount, firstNode, nodeCount } = tables.functions[owner];
    const idOf = (index: number): string => `${ids.ofFunction(owner)}#b${index}`;
    const states = Array.from({ length: blockCount }, (): string[] => []);
    for (let node = firstNode; node < firstNode + nodeCount; node++)
      states[blockOfNode(tables, node) - firstBlock]?.push(ids.of(node));
    return states.map((own, index) => {
      const block = firstBlock + index;
      const exit = BLOCK_EXITS[blocks.exit[block]];
      return {
        id: idOf(index),
        function: ids.ofFunction(owner),
        index,
        location: blockLocation(tables, block),
        guard: this.records.guards(blocks.guard[block]),
        test: blocks.test[block] === NONE ? null : spanLocation(tables, blocks.test[block]),
        exit: exit === "none" ? null : exit,
        successors: listAt(lists, blocks.successors[block]).map(idOf),
        handler: blocks.handler[block] === NONE ? null : idOf(blocks.handler[block]),
        states: own,
      };
    });
  }

  class(row: number): ClassRecord {
    const { name, language, location, summary, bases, outsideBases, members, schema } = this.tables.classes[row];
    return {
      id: this.classId(row),
      name,
      language,
      location: { ...location },
      summary,
      bases: bases.map((base) => this.classId(base)),
      outsideBases: [...outsideBases],
      members: [...members],
      fields: schema === NONE ? [] : this.tables.schemas[schema].fields.map((field) => ({ ...field })),
    };
  }

  classId(row: number): string {
    this.classIds ??= this.tables.classes.map(
      ({ name, location, ordinal }) => `${location.file}::${name}${ordinal > 0 ? `~${ordinal}` : ""}#class`,
    );
    return this.classIds[row];
  }
}

export function blockLocation(tables: GraphTables, block: number): Location | null {
  const [first, last] = [tables.blocks.first[block], tables.blocks.last[block]];
  if (first === NONE) return null;
  const { endLine, endColumn } = spanAt(tables, last);
  return { ...spanLocation(tables, first), endLine, endColumn };
}

/** The row of the block in which a state comes to be. The ways out of a function, and shared states, have `NONE`. */
export function blockOfNode({ nodes, functions, blocks }: GraphTables, node: number): number {
  const role = NODE_ROLES[nodes.role[node]];
  if (role === "exit" || role === "shared") return NONE;
  const { firstBlock, blockCount } = functions[nodes.function[node]];
  if (role === "merged") return firstBlock + nodes.anchor[node];
  const startsBefore = (block: number): boolean => blocks.firstInstruction[block] <= nodes.anchor[node];
  return bisect(firstBlock + 1, firstBlock + blockCount, startsBefore) - 1;
}
