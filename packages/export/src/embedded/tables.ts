/** The property-graph schema in the engines' terms. */
import type { EdgeOptions, Graph } from "@dtg/core";
import { nodeRows, type Row, relationshipRows } from "../property-graph/rows.ts";
import {
  NODE_LABELS,
  NODE_TABLES,
  type Properties,
  type PropertyType,
  RELATIONSHIP_TABLES,
  RELATIONSHIP_TYPES,
} from "../property-graph/schema.ts";

export type Columns = readonly (readonly [name: string, type: PropertyType])[];

export interface Table {
  readonly name: string;
  readonly create: string;
  /** The statements that make its secondary indexes. */
  readonly indexes: readonly string[];
  /** In the order in which `COPY` takes them. */
  readonly columns: Columns;
  rows(graph: Graph, options: EdgeOptions): Iterable<Row>;
}

const TYPES: Record<PropertyType, string> = { string: "STRING", integer: "INT64", "string[]": "STRING[]" };

const columnsOf = (properties: Properties): Columns =>
  Object.entries(properties).map(([name, { type }]) => [name, type]);
const declare = (columns: Columns) => columns.map(([name, type]) => `${name} ${TYPES[type]}`);

/** Nodes come first, since relationships refer to them. */
export const TABLES: readonly Table[] = [
  ...NODE_LABELS.map((name): Table => {
    const { properties, indexed } = NODE_TABLES[name];
    const columns = columnsOf(properties);
    return {
      name,
      create: `CREATE NODE TABLE ${name}(${declare(columns)}, PRIMARY KEY(id))`,
      indexes: indexed.map((property) => `CREATE ART INDEX ${name}_${property} FOR (n:${name}) ON (n.${property})`),
      columns,
      rows: (graph) => nodeRows(graph, name),
    };
  }),
  ...RELATIONSHIP_TYPES.map((name): Table => {
    const { properties, from, to } = RELATIONSHIP_TABLES[name];
    const columns = columnsOf(properties);
    return {
      name,
      create: `CREATE REL TABLE ${name}(${[`FROM ${from} TO ${to}`, ...declare(columns)]})`,
      indexes: [],
      columns: [["from", "string"], ["to", "string"], ...columns],
      rows: (graph, options) => relationshipRows(graph, name, options),
    };
  }),
];
