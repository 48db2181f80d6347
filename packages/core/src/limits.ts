/** Every bound on the analysis. docs/architecture.md says what happens at each. */
export const LIMITS = {
  /** Strings that one value may be before it is just "a string". Registries and `getattr` need many. */
  stringsPerValue: 24,
  /** Other constants, likewise. They only serve as positions and lengths. */
  numbersPerValue: 4,
  /** Longer strings, and those with spaces, are prose: they serve as keys only where they are written in place. */
  keyLength: 48,
  /** Once a value may be this many objects, it takes no more that its declared type rules out. */
  objectsAgainstDeclaration: 3,
  /** Functions and modules that one value may be before calls of it become gaps. */
  definitionsPerValue: 64,
  /** Likewise in a statically typed language, where a large set is a table of functions and rarely blur. */
  typedFunctionsPerValue: 256,
  /** Keys that stay apart in the points-to sets of a copied container. The graph keeps all of them apart. */
  keysPerCopy: 24,
  /** Nested calls that are told apart by their call sites. */
  contextDepth: 6,
  /** Instructions that the copies of one decorator, factory or closure may add up to. */
  factoryInstructions: 60_000,
  /** Larger functions do not count as factories. */
  factorySize: 200,
  /** Calls below top-level code in which factories are still copied freely. */
  factoryDepth: 3,
  /** All copies of factories together may be this share of the program. */
  factoryShare: 0.25,
  /** Copies of a function whose behaviour hangs on its arguments. */
  specialisations: 12,
  /** All such copies together may be this share of the program. */
  specialisationShare: 0.15,
  /** Instructions that may go to copies of any function, so that a small program is analysed per call throughout. */
  spareInstructions: 4_000,
  /** Models and protocols nested in one instruction. Objects that wrap themselves would nest without end. */
  expansionDepth: 10,
  /** Overrides that a call on "T or a subclass" always follows. */
  overridesPerCall: 8,
  /** Beyond that, overrides times uses of the name may be this many. */
  overrideLinksPerName: 20_000,
  /** Methods that a call on an unknown receiver is guessed to reach. */
  guessedTargets: 4,
  /** How far below a variable the aliases of a function's values are told apart. */
  aliasDepth: 3,
  /** Places that one value may be within its function. */
  placesPerValue: 8,
  /** Places that a write is credited to because they hold the object written. */
  holdersPerPlace: 10,
  /** Values of its own function in which one write shows. */
  targetsPerWrite: 32,
  /** Further names under which all the writes of a function may show, beyond one for each of its instructions. */
  spareTargets: 400,
  /** Aliases, and changed shared fields, that a function's summary reports to its callers. */
  summaryEntries: 12,
  /** Objects below one parameter or shared field that a summary reports as changed. */
  changesPerRoot: 6,
  /** A value that may be more objects than this is not taken for an alias of another just because they share one. */
  objectsPerTwin: 3,
  /** A call of more functions than this takes only the aliases of its result from their summaries. */
  summarisedTargets: 4,
  /** Times that a function's summary may be refined within a cycle of calls. */
  summaryRounds: 2,
  /** Keys in an access path. A longer one stands for everything under its first keys. */
  pathLength: 6,
  /** Access paths that a search keeps apart at one node. */
  pathsPerNode: 24,
  /** Both, for a question about the whole program. There one path cut short can flood the search with false states. */
  farPathLength: 8,
  farPathsPerNode: 96,
  /** States that one query may visit, unless it says otherwise. */
  searchBudget: 1_000_000,
  /** States after which a question about a parameter and something beneath its function is asked of one call only. */
  statesBeforeOneCall: 32_768,
} as const;

/** Those that a language's link rules must keep to themselves. */
export const LINK_LIMITS: Readonly<
  Record<
    "stringsPerValue" | "definitionsPerValue" | "overridesPerCall" | "overrideLinksPerName" | "guessedTargets",
    number
  >
> = Object.freeze({
  stringsPerValue: LIMITS.stringsPerValue,
  definitionsPerValue: LIMITS.definitionsPerValue,
  overridesPerCall: LIMITS.overridesPerCall,
  overrideLinksPerName: LIMITS.overrideLinksPerName,
  guessedTargets: LIMITS.guessedTargets,
});

export interface SetLimits {
  /** Objects, or classes, that one value may be before they are summarised by class, or by base. */
  readonly objectsPerValue: number;
  /** Objects that a value still keeps apart once it has lost track of others. Beyond that, only its type is guessed. */
  readonly objectsBesideWidened: number;
  /** Before too many containers are given up on, those that one piece of code makes become one. */
  readonly mergesCopies: boolean;
  /** Trades a little repeated work for memory, as `link/repeats.ts` explains. */
  readonly releasesWatchers: boolean;
}

/** Link time grows with these, and the sets of a larger program are the more likely to be mere blur when they are large. */
export function setLimitsFor(instructions: number): SetLimits {
  return instructions < 500_000
    ? { objectsPerValue: 12, objectsBesideWidened: 5, mergesCopies: true, releasesWatchers: false }
    : { objectsPerValue: 6, objectsBesideWidened: 2, mergesCopies: false, releasesWatchers: true };
}
