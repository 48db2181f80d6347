/** What the page and its worker say to each other. The worker holds the graph, searches it and lays it out. */
import type {
  Direction,
  EdgeRecord,
  Gap,
  GraphStats,
  NodeRecord,
  ObservedValue,
  TestOutcome,
  TestRecord,
  Verdict,
} from "@dtg/core";

export interface Expansion {
  readonly direction: Direction;
  readonly state: string;
}

/** Which tests of the overlay count. With neither, it is the whole graph. */
export interface Choice {
  /** An id, or empty. */
  readonly test: string;
  readonly onlyFailing: boolean;
}

/** All that decides what is drawn. It is kept in the URL's hash. */
export interface View extends Choice {
  /** A selector. Empty on the opening screen. */
  readonly of: string;
  /** If not empty, the view is the flow from `of` to this selector. */
  readonly to: string;
  readonly direction: Direction | "both";
  /** How many states are drawn, besides those of expansions. */
  readonly size: number;
  readonly showsTemporaries: boolean;
  /** A lineage goes beyond what the chosen tests exercised. */
  readonly showsIdle: boolean;
  readonly expansions: readonly Expansion[];
  /** The ids of functions. */
  readonly folded: readonly string[];
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export interface FunctionInfo {
  readonly id: string;
  readonly name: string;
  readonly language: string;
  readonly file: string;
}

/** What lies beyond a state in one direction: so many undrawn links, or a lineage that has not been asked for. */
export type Beyond = number | "unsought";

export interface StateItem {
  readonly kind: "state";
  readonly id: string;
  readonly label: string;
  readonly record: NodeRecord;
  readonly owner: FunctionInfo | null;
  readonly isOrigin: boolean;
  readonly isTemporary: boolean;
  readonly hasGap: boolean;
  /** Tests are chosen, and they did not exercise it. */
  readonly isIdle: boolean;
  /** What the chosen tests saw it hold, or with none chosen any test. */
  readonly observed: readonly ObservedValue[];
  readonly beyond: Readonly<Record<Direction, Beyond>>;
}

/** A folded function from which the value does not come out. */
export interface FoldItem {
  readonly kind: "fold";
  readonly id: string;
  readonly label: string;
  readonly owner: FunctionInfo;
}

/** One arrow. It stands for one edge, or for ways through temporaries or a folded function. */
export interface LinkItem {
  readonly kind: "link";
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly label: string;
  /** Each way is a path of edges. */
  readonly ways: readonly (readonly EdgeRecord[])[];
  readonly fold: FunctionInfo | null;
  /** The languages on either side of its first crossing. */
  readonly crossing: readonly [from: string, to: string] | null;
  readonly isGuessed: boolean;
  /** Each way has an edge that only a test showed. */
  readonly isRuntime: boolean;
  /** With `onlyFailing`: some way has an edge that failing tests exercised and no passing one did. */
  readonly isApart: boolean;
  readonly isIdle: boolean;
}

export type NodeItem = StateItem | FoldItem;
export type Item = NodeItem | LinkItem;

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** By the id of a node, or of a link for its label. */
  readonly boxes: ReadonlyMap<string, Box>;
  readonly routes: ReadonlyMap<string, readonly Point[]>;
  readonly frames: readonly { readonly owner: FunctionInfo; readonly box: Box }[];
}

export interface Scene {
  readonly nodes: readonly NodeItem[];
  readonly links: readonly LinkItem[];
  readonly layout: Layout;
  /** Only of a flow. */
  readonly verdict: Verdict | null;
  readonly gaps: readonly Gap[];
  readonly gapCount: number;
  /** A larger `size` would draw more. */
  readonly hasMore: boolean;
  /** What was left out, and why. */
  readonly notes: readonly string[];
}

export interface Match {
  readonly selector: string;
  readonly name: string;
  readonly detail: string;
  readonly language: string | null;
  /** Only of a test, whose id is `selector`. */
  readonly outcome?: TestOutcome;
}

export interface Matches {
  readonly matches: readonly Match[];
  readonly total: number;
  /** Why there are none. */
  readonly advice: string | null;
}

export interface Failure {
  readonly id: string;
  readonly outcome: TestOutcome;
  /** A selector of where it failed, or empty. */
  readonly start: string;
}

export interface TestsOverview {
  readonly count: number;
  readonly failing: number;
  /** The first few. */
  readonly failures: readonly Failure[];
}

export interface Overview {
  readonly stats: GraphStats;
  /** Only with an overlay. */
  readonly tests: TestsOverview | null;
  readonly suggestions: readonly Match[];
}

export interface Service {
  /** Takes the page's pieces in base64. It comes before any other request. */
  open(pieces: readonly string[]): Promise<Overview>;
  search(text: string): Matches;
  scene(view: View): Scene;
  lines(file: string): readonly string[];
  tests(text: string): Matches;
  test(id: string): TestRecord | null;
  /** The numbers of the file's lines that the chosen tests ran. */
  ran(asked: Choice & { readonly file: string }): readonly number[];
}

export interface Request {
  readonly id: number;
  readonly method: keyof Service;
  readonly argument: unknown;
}

export type Reply = { readonly id: number } & ({ readonly result: unknown } | { readonly error: string });

export const MOST_MATCHES = 30;
/** About what fits a laptop's screen with its names still legible. */
export const FIRST_SIZE = 16;
/** The time to lay out grows faster than the picture, which nobody can read beyond this. */
export const MOST_STATES = 256;
