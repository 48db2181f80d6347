/** The side tables of a slice. Each takes in only what the slice's rows refer to. */
import type { GraphTables } from "../graph/tables.ts";
import { Transfers } from "../graph/transfer.ts";
import { NONE, SPAN_WIDTH } from "../ir/unit.ts";
import { type Key, Keys } from "../link/keys.ts";
import { StringTable } from "../support/interner.ts";
import { ListTable, listAt } from "../support/lists.ts";
import { ascending, Kept, rowsWhere, someRows } from "./kept.ts";

type Pooled = "strings" | "texts" | "lists" | "spans" | "guards" | "descriptions" | "objectSets" | "schemas" | "heap";

export class Pools {
  readonly spans = new Kept();
  readonly descriptions = new Kept([0]);
  readonly schemas = new Kept();
  readonly texts = new StringTable();
  private readonly guards = new Kept();
  private readonly strings = new StringTable();
  private readonly lists = new ListTable();
  private readonly keys = new Keys();
  private readonly transfers = new Transfers();

  constructor(
    private readonly whole: GraphTables,
    private readonly files: Kept,
    private readonly classes: Kept,
  ) {}

  readonly string = (row: number): number => this.strings.id(this.whole.strings[row]);
  readonly text = (row: number): number => (row === NONE ? NONE : this.texts.id(this.whole.texts[row]));
  readonly list = (row: number): number => this.lists.id(listAt(this.whole.lists, row));
  readonly stringList = (row: number): number => this.listOf(listAt(this.whole.lists, row).map(this.string));
  private readonly key = (key: Key): Key => this.keys.adopt(this.whole.keys, key);

  listOf(items: readonly number[]): number {
    return this.lists.id(items);
  }

  /** Parents go first. */
  readonly guard = (row: number): number => {
    const chain: number[] = [];
    for (let guard = row; guard !== NONE && !this.guards.has(guard); guard = this.whole.guards.parent[guard])
      chain.push(guard);
    for (const guard of chain.reverse()) this.guards.keep(guard);
    return this.guards.find(row);
  };

  readonly transfer = (row: number): number => {
    const { pop, push, window, except, ...rest } = this.whole.transfers[row];
    return this.transfers.id({
      ...rest,
      pop: pop?.map(this.key),
      push: push?.map(this.key),
      window: window === undefined ? undefined : this.key(window),
      except: except?.map((path) => path.map(this.key)),
    });
  };

  /** Describing the values may keep further classes, so this goes before those are written. */
  values(functions: Kept): Pick<GraphTables, "descriptions" | "objectSets" | "objects" | "heap"> {
    const { whole } = this;
    const heap = this.heap();
    const objectSets = new ListTable();
    const descriptions = someRows(whole.descriptions, this.descriptions.rows, {
      type: this.text,
      schema: this.schemas.keep,
      objects: (set) => objectSets.id(listAt(whole.objectSets, set)),
      open: "same",
      scalar: "same",
      exactClass: this.classes.keep,
    });
    const named = new Set(objectSets.view().items);
    const rows = rowsWhere(whole.objects.count, (row) => named.has(whole.objects.id[row]));
    const objects = someRows(whole.objects, rows, {
      id: "same",
      kind: "same",
      name: this.text,
      part: this.text,
      // A place outside the slice would bring in a file for its sake alone.
      span: this.spans.find,
      function: functions.find,
      class: this.classes.find,
    });
    return { descriptions, objectSets: objectSets.view(), objects, heap };
  }

  /** Once nothing more will be asked for. */
  rest(): Pick<GraphTables, Exclude<Pooled, "descriptions" | "objectSets" | "heap"> | "keys" | "transfers"> {
    const { spans, guards, schemas } = this.whole;
    // This keeps the spans of macros' definitions as it goes.
    const definition: number[] = [];
    for (const span of this.spans.rows) definition.push(this.spans.keep(spans.definition[span]));
    const { rows } = this.spans;
    return {
      spans: {
        file: Int32Array.from(rows, (span) => this.files.keep(spans.file[span])),
        positions: Int32Array.from(
          rows.flatMap((span) => [...spans.positions.subarray(span * SPAN_WIDTH, (span + 1) * SPAN_WIDTH)]),
        ),
        definition: Int32Array.from(definition),
      },
      guards: {
        text: Int32Array.from(this.guards.rows, (guard) => this.string(guards.text[guard])),
        parent: Int32Array.from(this.guards.rows, (guard) => this.guards.find(guards.parent[guard])),
      },
      schemas: this.schemas.rows.map((row) => schemas[row]),
      strings: this.strings.items,
      texts: this.texts.items,
      lists: this.lists.view(),
      keys: this.keys,
      transfers: this.transfers.all,
    };
  }

  /** The fields of the objects that the slice's states may be. Of what lies further down, `alias` knows nothing. */
  private heap(): Int32Array {
    const { heap, descriptions, objectSets } = this.whole;
    const objects = new Set(
      ascending(this.descriptions.rows).flatMap((row) => listAt(objectSets, descriptions.objects[row])),
    );
    const rows: number[] = [];
    for (let at = 0; at < heap.length; at += 3)
      if (objects.has(heap[at])) rows.push(heap[at], this.key(heap[at + 1]), this.descriptions.keep(heap[at + 2]));
    return Int32Array.from(rows);
  }
}
