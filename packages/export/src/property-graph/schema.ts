/**
 * The one schema of every graph database, as data. No name here is reserved in Kùzu, Ladybug or Neo4j, and no list holds
 * a null, which Neo4j cannot store. docs/exports.md repeats these tables, and a test keeps it in step.
 */

/** Raised when a name goes or changes its meaning. A new table or property leaves it alone. */
export const PROPERTY_GRAPH_VERSION = 1;

export type PropertyType = "string" | "integer" | "boolean" | "string[]";

export interface Property {
  readonly type: PropertyType;
  readonly nullable?: true;
  readonly holds: string;
}

export type Properties = Readonly<Record<string, Property>>;

export interface NodeTable {
  readonly meaning: string;
  /** `id` is the key. */
  readonly properties: Properties & { readonly id: Property };
  /** The properties besides the key that get an index, in a database that has such indexes. */
  readonly indexed: readonly string[];
}

export interface RelationshipTable {
  readonly meaning: string;
  readonly from: NodeLabel;
  readonly to: NodeLabel;
  readonly properties: Properties;
}

const text = (holds: string) => ({ type: "string", holds }) as const;
const texts = (holds: string) => ({ type: "string[]", holds }) as const;
const integer = (holds: string) => ({ type: "integer", holds }) as const;
const flag = (holds: string) => ({ type: "boolean", holds }) as const;
const orNull = <P extends Property>(property: P) => ({ ...property, nullable: true }) as const;

const PLACE = {
  file: text("the file, relative, with forward slashes"),
  line: integer("the first line, from 1"),
  col: integer("the first column, from 0, in UTF-16 units"),
  endLine: integer("the last line"),
  endCol: integer("the column after the last"),
};

const LANGUAGE = text("`python`, `c`, or another frontend's name");
const SUMMARY = orNull(text("the first line of its documentation"));
const GUARD = texts("the conditions under which it runs, outermost first");
const CONFIDENCE = text("`exact`, `inferred` or `guessed`");
const REGION = orNull(text("the id of its `Region`, if it was exercised"));

export const NODE_TABLES = {
  State: {
    meaning: "one state of data: a node of the graph",
    indexed: ["name", "file"],
    properties: {
      id: text("the node's id, which is also a selector"),
      name: text("the qualified name"),
      kind: text("`parameter`, `local`, `argument`, `return` and so on"),
      type: orNull(text("the declared or inferred type")),
      schema: orNull(text("the fields of a structured value, as JSON")),
      constraints: texts("what is known of the value here"),
      language: LANGUAGE,
      function: orNull(text("the qualified name of its function, unless many share the state")),
      ...PLACE,
    },
  },
  Function: {
    meaning: "a function, a method, or a file's top-level code",
    indexed: ["name", "file"],
    properties: {
      id: text("its id"),
      name: text("the qualified name"),
      language: LANGUAGE,
      summary: SUMMARY,
      parameters: texts("the names of its parameters"),
      ...PLACE,
    },
  },
  Block: {
    meaning: "a basic block; one with no code of its own has no place",
    indexed: ["name", "file"],
    properties: {
      id: text("its id"),
      name: text("the qualified name of its function"),
      position: integer("its number within the function; 0 is the entry"),
      guard: GUARD,
      file: orNull(PLACE.file),
      line: orNull(PLACE.line),
      col: orNull(PLACE.col),
      endLine: orNull(PLACE.endLine),
      endCol: orNull(PLACE.endCol),
    },
  },
  Class: {
    meaning: "a class",
    indexed: ["name", "file"],
    properties: {
      id: text("its id"),
      name: text("the qualified name"),
      language: LANGUAGE,
      summary: SUMMARY,
      outsideBases: texts("the names of its bases that have no source"),
      fields: texts("the names of its fields"),
      fieldTypes: texts("their types, in the same order; empty where unknown"),
      ...PLACE,
    },
  },
  Test: {
    meaning: "a test whose run is laid over the graph",
    indexed: [],
    properties: {
      // A test's own id may be longer than any key that Neo4j can index.
      id: text("`t` and its place among the tests"),
      name: text("its id, as its runner takes it"),
      outcome: text("`passed`, `failed`, `error`, `skipped`, `timeout` or `crashed`"),
      message: orNull(text("why it did not pass")),
      frames: texts("where it failed, each as `file:line`, innermost last"),
      stale: flag("it ran code that has changed since"),
    },
  },
  Region: {
    meaning: "all that the very same tests exercised",
    indexed: [],
    properties: {
      id: text("`r` and its place among the regions"),
      passing: integer("how many of those tests passed"),
      failing: integer("how many failed, erred, timed out or crashed"),
      setup: flag("it also ran in no test, as code does when it is imported"),
      lines: texts("its lines, each as `file:line`"),
    },
  },
} as const satisfies Record<string, NodeTable>;

export type NodeLabel = keyof typeof NODE_TABLES;

export const RELATIONSHIP_TABLES = {
  TRANSFORMS: {
    meaning: "one operation: an edge of the graph",
    from: "State",
    to: "State",
    properties: {
      id: text("the edge's id"),
      plane: text("`call`, `value`, `heap`, `ffi` or `runtime`"),
      op: text("the kind of operation"),
      label: text("the function, operator or field concerned; may be empty"),
      transfer: orNull(text("which part of the value is taken, and where it is put")),
      guard: GUARD,
      confidence: CONFIDENCE,
      semantics: orNull(text("the first line of the callee's documentation")),
      sourceFile: orNull(text("the file in which the operation is defined")),
      sourceLine: orNull(integer("the line on which it is defined")),
      macroFile: orNull(text("for code from a macro, the file of its text")),
      macroLine: orNull(integer("the line of that text")),
      region: REGION,
      ...PLACE,
    },
  },
  CALLS: {
    meaning: "one call site and one of its targets",
    from: "Function",
    to: "Function",
    properties: {
      confidence: CONFIDENCE,
      runtime: orNull(flag("true if a test made the call and the static graph lacks it")),
      region: REGION,
      ...PLACE,
    },
  },
  HAS_STATE: { meaning: "the state belongs to the function", from: "Function", to: "State", properties: {} },
  HAS_BLOCK: { meaning: "the block belongs to the function", from: "Function", to: "Block", properties: {} },
  DEFINES: { meaning: "the state arises in the block", from: "Block", to: "State", properties: {} },
  JUMPS_TO: {
    meaning: "control may pass from one block to the other",
    from: "Block",
    to: "Block",
    properties: { kind: text("`normal`, or `exception` if it leads to a handler") },
  },
  HAS_METHOD: { meaning: "the class itself defines the function", from: "Class", to: "Function", properties: {} },
  EXTENDS: {
    meaning: "from a class to a direct base",
    from: "Class",
    to: "Class",
    properties: { position: integer("its place among the bases that have source, from 0") },
  },
  RAN: { meaning: "the test entered the function", from: "Test", to: "Function", properties: {} },
  EXERCISED: { meaning: "the test exercised all of the region", from: "Test", to: "Region", properties: {} },
  COVERS: { meaning: "the state is in the region", from: "Region", to: "State", properties: {} },
  OBSERVED: {
    meaning: "the region's tests saw the state hold a value",
    from: "Region",
    to: "State",
    properties: {
      type: text("the value's type"),
      shape: orNull(text("its length, its dimensions or the types of what it holds")),
      value: orNull(text("the value, only if the run was asked to record values")),
    },
  },
} as const satisfies Record<string, RelationshipTable>;

export type RelationshipType = keyof typeof RELATIONSHIP_TABLES;

/** In the order in which they are loaded. */
export const NODE_LABELS = Object.keys(NODE_TABLES) as NodeLabel[];
export const RELATIONSHIP_TYPES = Object.keys(RELATIONSHIP_TABLES) as RelationshipType[];
