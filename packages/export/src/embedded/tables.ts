/** The property-graph schema in the engines' terms. */
import type { EdgeOptions, Graph } from "@dtg/core";
import { nodeRows, type Row, relationshipRows } from "../property-graph/rows.ts";
import {
  NODE_LABELS,
  NODE_TABLES,
  type NodeLabel,
  type Properties,
  type PropertyType,
  RELATIONSHIP_TABLES,
  RELATIONSHIP_TYPES,
  type RelationshipType,
} from "../property-graph/schema.ts";

export type Columns = readonly (readonly [name: string, type: PropertyType])[];

export interface Table {
  readonly name: string;
  readonly create: string;
  /** The properties, other than the key, by which its rows are looked up. */
  readonly indexed: readonly string[];
  /** In the order in which `COPY` takes them. */
  readonly columns: Columns;
  rows(graph: Graph, options: EdgeOptions): Iterable<Row>;
}

const TYPES: Record<PropertyType, string> = {
  string: "STRING",
  integer: "INT64",
  boolean: "BOOL",
  "string[]": "STRING[]",
};

const columnsOf = (properties: Properties): Columns =>
  Object.entries(properties).map(([name, { type }]) => [name, type]);
const declare = (columns: Columns) => columns.map(([name, type]) => `${name} ${TYPES[type]}`);

function nodeTable(name: NodeLabel): Table {
  const { properties, indexed } = NODE_TABLES[name];
  const columns = columnsOf(properties);
  return {
    name,
    create: `CREATE NODE TABLE ${name}(${declare(columns)}, PRIMARY KEY(id))`,
    indexed,
    columns,
    rows: (graph) => nodeRows(graph, name),
  };
}

function relationshipTable(name: RelationshipType): Table {
  const { properties, from, to } = RELATIONSHIP_TABLES[name];
  const columns = columnsOf(properties);
  return {
    name,
    create: `CREATE REL TABLE ${name}(${[`FROM ${from} TO ${to}`, ...declare(columns)]})`,
    indexed: [],
    columns: [["from", "string"], ["to", "string"], ...columns],
    rows: (graph, options) => relationshipRows(graph, name, options),
  };
}

/** Each follows those that it refers to. `TRANSFORMS` is by far the slowest to load, so the rest are written meanwhile. */
export const TABLES: readonly Table[] = [
  nodeTable("State"),
  relationshipTable("TRANSFORMS"),
  ...NODE_LABELS.filter((label) => label !== "State").map(nodeTable),
  ...RELATIONSHIP_TYPES.filter((type) => type !== "TRANSFORMS").map(relationshipTable),
];
