/** Each level costs a few stack frames here and in lowering. The standard asks a compiler for 127. */
export const MAX_NESTING = 500;

/** Past this a file is plainly not being understood, and more errors only bury other diagnostics. */
export const MAX_ERRORS_PER_FILE = 20;

/**
 * Words for one call of tree-sitter. Most files take one. A huge batch would be slow to collect, and
 * would grow WebAssembly's memory for good.
 */
export const BATCH_WORDS = 10_000;

/** A guard is read by a person, on one line. */
export const MAX_PRINTED_LENGTH = 200;
