/** The bounds on lowering. */

/**
 * How deep a syntax tree may be, not counting chains such as `a + b + c` or `a.b().c`. Lowering recurses this far, so
 * the stack bounds it; Python itself stops at 200 brackets and 100 indents. A deeper statement is left unread.
 */
export const MAX_NESTING = 500;

/**
 * How many copies of one `finally` body may be made, counting those of the `finally` bodies around it. Past this, all
 * ways out share one copy, which mixes their states but keeps the unit's size linear.
 */
export const MAX_FINALLY_COPIES = 64;

/** The longest text of a folded constant. A longer result stays an operation, which loses no flow. */
export const MAX_FOLDED_LENGTH = 1024;

/** The longest text of a guard. It is only for reading, so the rest is cut. */
export const MAX_GUARD_LENGTH = 160;

/** How many syntax errors are listed for one file. The last says how many more there are. */
export const MAX_SYNTAX_ERRORS = 20;
