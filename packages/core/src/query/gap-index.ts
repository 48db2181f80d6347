import { type GapColumns, GapKind, type GraphTables, NEARBY_CHANNEL } from "../graph/tables.ts";
import { UNPLACED_REASON } from "../graph/transfer.ts";
import { NONE } from "../ir/unit.ts";
import { Groups, memo } from "../support/groups.ts";

/** Few nodes have gaps, so gaps are filed by blocks of nodes. */
const BLOCK_BITS = 4;

/** A row of `gaps`, with nothing in place of `NONE`. Each row has one such object. */
export interface GapRow {
  readonly node: number;
  readonly channel?: number;
  readonly position?: number;
  readonly isEntry: boolean;
  /** It is an end of an `UNPLACED` edge, and no gap to a search that crosses those. */
  readonly isUnplaced: boolean;
  readonly diagnostic: number;
}

/** The gaps that affect searches in one direction. A search meets few of them, so each is made an object only then. */
export class GapIndex {
  /** By node: whether it has gaps. */
  readonly marks: Uint8Array;
  readonly isEmpty: boolean;
  private readonly gaps: GapColumns;
  private readonly rows = new Map<number, GapRow>();
  private readonly atNodes = new Map<number, readonly GapRow[]>();
  private readonly onChannels = new Map<number, readonly GapRow[]>();
  private byBlock?: Groups;
  private byChannel?: Groups;

  constructor(
    private readonly tables: GraphTables,
    private readonly forward: boolean,
  ) {
    const { gaps, nodes } = tables;
    this.gaps = gaps;
    this.marks = new Uint8Array(nodes.count);
    for (let row = 0; row < gaps.count; row++) if (this.affects(row)) this.marks[gaps.node[row]] = 1;
    this.isEmpty = !this.marks.includes(1);
  }

  at(node: number): readonly GapRow[] {
    return memo(this.atNodes, node, () => {
      const { gaps } = this;
      this.byBlock ??= this.grouped((this.marks.length >> BLOCK_BITS) + 1, (row) => gaps.node[row] >> BLOCK_BITS);
      return this.made(this.byBlock.of(node >> BLOCK_BITS).filter((row) => gaps.node[row] === node));
    });
  }

  /** With no channel, the gaps that have none. */
  on(channel = NONE): readonly GapRow[] {
    return memo(this.onChannels, channel, () => {
      const { gaps } = this;
      this.byChannel ??= this.grouped(
        gaps.channel.reduce((last, own) => Math.max(last, own), NEARBY_CHANNEL) + 2,
        (row) => gaps.channel[row] + 1,
      );
      return this.made(this.byChannel.of(channel + 1));
    });
  }

  private affects(row: number): boolean {
    return (this.gaps.kind[row] === GapKind.downstream) === this.forward;
  }

  private grouped(groupCount: number, groupOf: (row: number) => number): Groups {
    return Groups.from(this.gaps.count, groupCount, (row) => (this.affects(row) ? groupOf(row) : NONE));
  }

  private made(rows: Int32Array): GapRow[] {
    const { node, kind, channel, position, diagnostic } = this.gaps;
    const { texts, diagnostics } = this.tables;
    return Array.from(rows, (row) =>
      memo(this.rows, row, () => ({
        node: node[row],
        channel: channel[row] === NONE ? undefined : channel[row],
        position: position[row] === NONE ? undefined : position[row],
        isEntry: kind[row] === GapKind.entry,
        isUnplaced: texts[diagnostics.reason[diagnostic[row]]] === UNPLACED_REASON,
        diagnostic: diagnostic[row],
      })),
    );
  }
}
