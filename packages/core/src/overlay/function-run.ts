/** Which code of one function ran, as far as its lines tell. Where they cannot tell, it counts as having run. */
import { spanAt } from "../api/places.ts";
import { blockLocation } from "../api/structure.ts";
import type { GraphTables } from "../graph/tables.ts";
import { STATEMENT_KINDS } from "../ir/statements.ts";
import { NONE, type Span } from "../ir/unit.ts";
import { listAt } from "../support/lists.ts";
import { holds } from "./spans.ts";

const LOOP = STATEMENT_KINDS.indexOf("loop");

function touches(lines: ReadonlySet<number>, { line, endLine }: Span): boolean {
  for (let at = line; at <= endLine; at++) if (lines.has(at)) return true;
  return false;
}

export class FunctionRun {
  /** With the function's head, and the whole of each simple statement that ran: a folded constant's line never does. */
  private readonly lines: Set<number>;
  private readonly blocks = new Set<number>();
  /** For each block, the guards of the blocks that ran and lead to it. */
  private readonly arrivals = new Set<string>();

  constructor(
    private readonly tables: GraphTables,
    owner: number,
    statements: Iterable<number>,
    traced: ReadonlySet<number>,
  ) {
    this.lines = new Set(traced);
    const spans = [...statements]
      .filter((row) => tables.statements.kind[row] !== LOOP)
      .map((row) => spanAt(tables, tables.statements.span[row]));
    const { span } = tables.functions[owner];
    this.addLines(span.line, spans.length > 0 ? spans[0].line - 1 : span.endLine);
    this.lines.add(span.line);
    for (const [at, own] of spans.entries()) {
      const isSimple = at + 1 === spans.length || !holds(own, spans[at + 1]);
      if (isSimple && touches(traced, own)) this.addLines(own.line, own.endLine);
    }
    this.findBlocks(owner, traced);
  }

  hasSpan(span: number): boolean {
    return span === NONE || touches(this.lines, spanAt(this.tables, span));
  }

  hasBlock(block: number): boolean {
    return this.blocks.has(block);
  }

  /** Whether control came to a block from one under that guard, which is how a merge names its arm. */
  arrives(block: number, guard: number): boolean {
    return this.arrivals.has(`${block} ${guard}`);
  }

  private addLines(first: number, last: number): void {
    for (let line = first; line <= last; line++) this.lines.add(line);
  }

  /** A block with no code, such as an `else` that is not written, has no line to tell by. */
  private findBlocks(owner: number, traced: ReadonlySet<number>): void {
    const { blocks, lists, functions } = this.tables;
    const { firstBlock, blockCount } = functions[owner];
    for (let block = firstBlock; block < firstBlock + blockCount; block++) {
      const extent = blockLocation(this.tables, block);
      if (block === firstBlock || (extent && touches(traced, extent))) this.blocks.add(block);
    }
    for (const block of this.blocks) {
      for (const index of listAt(lists, blocks.successors[block])) {
        const next = firstBlock + index;
        this.arrivals.add(`${next} ${blocks.guard[block]}`);
        if (blocks.first[next] === NONE) this.blocks.add(next);
      }
    }
  }
}
