/** Each level costs a few stack frames here and in lowering. The standard asks a compiler for 127. */
export const MAX_NESTING = 500;

/** Past this a file is plainly not being understood, and more errors only bury other diagnostics. */
export const MAX_ERRORS_PER_FILE = 20;

/**
 * Tokens for one call of tree-sitter. Most files take one. A huge batch would be slow to collect, and
 * would grow WebAssembly's memory for good.
 */
export const BATCH_TOKENS = 10_000;

/** A guard is read by a person, on one line. */
export const MAX_PRINTED_LENGTH = 200;

/** A longer text is unlikely to come again. Together the two bound the cache at some tens of megabytes. */
export const MAX_KEPT_SHAPE_WORDS = 40;
export const MAX_KEPT_PREFIXES = 100_000;

/** Looking further from each name of a long run of them would be quadratic. */
export const MAX_MACROS_BEFORE_STRING = 16;
