/** What a navigator remembers: plain JSON that names things by id, so that it outlasts the process and the graph. */
import { type Direction, DtgError } from "@dtg/core";

const VERSION = 1;
export const DIRECTIONS = ["downstream", "upstream"] as const;
/** Two steps see past a wrapper, and still fit a page. */
export const DEFAULT_RADIUS = 2;
export const LARGEST_RADIUS = 6;

/** A state of data, with how the walk came to it. */
export interface Stop {
  readonly node: string;
  /** The parts of it that hold the value being followed, each a list of keys. The empty list is the whole. */
  readonly parts: readonly (readonly string[])[];
  readonly isAtom: boolean;
  /** The calls that the walk is inside, outermost first. */
  readonly calls: readonly { readonly node: string; readonly callee: string; readonly instances: readonly number[] }[];
  readonly instances: readonly number[];
  /** The digest of the graph whose instances those numbers mean. */
  readonly graph: string;
}

export interface NavigatorState {
  readonly version: typeof VERSION;
  readonly current: Stop | null;
  /** Where `back` leads, the latest last. */
  readonly trail: readonly Stop[];
  /** Node ids, in the order of first visit. */
  readonly visited: readonly string[];
  readonly hypothesis: string | null;
  readonly direction: Direction;
  readonly radius: number;
  /** Function ids and file paths. */
  readonly collapsed: { readonly functions: readonly string[]; readonly modules: readonly string[] };
  /** A selector that named several states, which the last view offered. */
  readonly choosing: string | null;
  /** The node ids of the last view. Number n is item n - 1. */
  readonly listed: readonly string[];
  /** The call that made the last view, whose cursor alone is good. */
  readonly listedBy: string | null;
  /** The recorded tests that the walk keeps to. */
  readonly test?: string;
  readonly onlyFailing?: boolean;
}

export const FRESH: NavigatorState = {
  version: VERSION,
  current: null,
  trail: [],
  visited: [],
  hypothesis: null,
  direction: "downstream",
  radius: DEFAULT_RADIUS,
  collapsed: { functions: [], modules: [] },
  choosing: null,
  listed: [],
  listedBy: null,
};

export type Test = (value: unknown) => boolean;

export const isText: Test = (value) => typeof value === "string";
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const orNull =
  (test: Test): Test =>
  (value) =>
    value === null || test(value);
export const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
export const shaped =
  (fields: Record<string, Test>): Test =>
  (value) =>
    isObject(value) && Object.entries(fields).every(([name, test]) => test(value[name]));

const areInstances = listOf(Number.isInteger);
const isStop = shaped({
  node: isText,
  parts: (value) => listOf(listOf(isText))(value) && (value as unknown[]).length > 0,
  isAtom: (value) => typeof value === "boolean",
  calls: listOf(shaped({ node: isText, callee: isText, instances: areInstances })),
  instances: areInstances,
  graph: isText,
});

const FIELDS: Record<Exclude<keyof NavigatorState, "version">, readonly [Test, string]> = {
  current: [orNull(isStop), "a stop or null"],
  trail: [listOf(isStop), "a list of stops"],
  visited: [listOf(isText), "a list of node ids"],
  hypothesis: [orNull(isText), "a text or null"],
  direction: [(value) => DIRECTIONS.some((one) => one === value), DIRECTIONS.join(" or ")],
  radius: [
    (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= LARGEST_RADIUS,
    `a whole number from 1 to ${LARGEST_RADIUS}`,
  ],
  collapsed: [shaped({ functions: listOf(isText), modules: listOf(isText) }), "lists of functions and modules"],
  choosing: [orNull(isText), "a selector or null"],
  listed: [listOf(isText), "a list of node ids"],
  listedBy: [orNull(isText), "a text or null"],
  test: [(value) => value === undefined || isText(value), "a text"],
  onlyFailing: [(value) => value === undefined || typeof value === "boolean", "true or false"],
};

/** A checked copy. */
export function readState(given: unknown): NavigatorState {
  const refuse = (problem: string): never => {
    throw new DtgError("input", `the navigator's state ${problem}; pass what toJSON() gave, or none to start afresh`);
  };
  if (!isObject(given)) return refuse("is not an object");
  if (given.version !== VERSION) refuse(`has version ${String(given.version)}, and this dtg reads ${VERSION}`);
  const fields = Object.entries(FIELDS).map(([name, [test, expected]]) =>
    test(given[name]) ? [name, given[name]] : refuse(`is damaged: '${name}' must be ${expected}`),
  );
  return JSON.parse(JSON.stringify({ version: VERSION, ...Object.fromEntries(fields) }));
}
