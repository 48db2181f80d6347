import type { Key, Keys } from "../link/keys.ts";
import { Interner } from "../support/interner.ts";

/**
 * What an edge does to an access path. It takes the part of its source at `pop`, filters or forgets that part's
 * structure, and puts it at `push` in its target. A load only pops; a store only pushes.
 */
export interface Transfer {
  readonly pop?: readonly Key[];
  readonly push?: readonly Key[];
  /** The result is computed from the whole part, so its structure is lost. */
  readonly derive?: boolean;
  /** Only what lies under this key passes, and keeps its key… */
  readonly window?: Key;
  /** …except that positions move by this much. */
  readonly offset?: number;
  /** What lies under these paths was overwritten, and does not pass. */
  readonly except?: readonly (readonly Key[])[];
  /** An object passes only for what was stored in it, and not as a whole. */
  readonly partsOnly?: boolean;
  /** It lands in some part of the target, but which is not known. */
  readonly unplaced?: boolean;
}

export const IDENTITY = 0;
export const DERIVE = 1;
/** Of a write that shows under a name too far away for its path to be kept. A lineage follows it, but it proves no flow. */
export const UNPLACED = 2;
/** The reason of the gaps at both ends of such an edge. No other gap has it. */
export const UNPLACED_REASON = "alias-limit";

export class Transfers {
  private readonly table = new Interner<Transfer>(
    ({ pop, push, derive, window, offset, except, partsOnly, unplaced }) =>
      `${pop ?? ""}|${push ?? ""}|${derive ? 1 : ""}|${window ?? ""}|${offset || ""}|${except?.join(";") ?? ""}|${partsOnly ? 1 : ""}|${unplaced ? 1 : ""}`,
  );
  private readonly loads: number[] = [];
  private readonly stores: number[] = [];

  constructor() {
    this.table.id({});
    this.table.id({ derive: true });
    this.table.id({ derive: true, unplaced: true });
  }

  get all(): readonly Transfer[] {
    return this.table.items;
  }

  id(transfer: Transfer): number {
    return this.table.id(transfer);
  }

  load(key: Key): number {
    this.loads[key] ??= this.id({ pop: [key] });
    return this.loads[key];
  }

  store(key: Key): number {
    this.stores[key] ??= this.id({ push: [key] });
    return this.stores[key];
  }
}

/** A transfer in words; empty if it changes nothing. */
export function describeTransfer(keys: Keys, transfer: Transfer): string {
  const text = (path: readonly Key[]): string => path.map((key) => keys.text(key)).join("");
  const words: string[] = [];
  if (transfer.pop?.length) words.push(`from ${text(transfer.pop)}`);
  if (transfer.derive) words.push("derived");
  if (transfer.window !== undefined) words.push(`only ${keys.text(transfer.window)}`);
  if (transfer.offset) words.push(`moved by ${transfer.offset}`);
  if (transfer.except?.length) words.push(`except ${transfer.except.map(text).join(", ")}`);
  if (transfer.partsOnly) words.push("parts only");
  if (transfer.push?.length) words.push(`into ${text(transfer.push)}`);
  if (transfer.unplaced) words.push("into some part");
  return words.join(" ");
}
