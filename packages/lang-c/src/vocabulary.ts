/**
 * What C's lowering and its link rules agree on.
 *
 * A variable whose address is never taken is a plain SSA value. Any other, and every struct and array, is an object,
 * and the variable's value is a pointer to it. `*p` is `p[0]`. A pointer to a struct is the struct, whatever is added
 * to it, so the elements of an array of structs stay apart only where the array itself is indexed.
 *
 * The first operand of a member's load or store is labelled with the number of the struct's class, if that is known.
 * So is the operand of a `refine` that casts a pointer from one struct to another, or else with the `.member` that
 * the pointer is taken to point to.
 */
export const Operation = {
  /** A pointer moved by operand 1, or with none by some amount. */
  offset: "offset",
  /** A pointer to a struct or an array, moved by operand 1. */
  step: "step",
  /** A pointer to an element of an array of structs or arrays: that at operand 1, or any. */
  element: "element",
  /** A pointer to the scalar member of operand 0 that operand 1 names. */
  memberAddress: "&member",
  /** A pointer to the file-level variable that operand 0 names. */
  nameAddress: "&name",
  /** A pointer to what may be a struct, seen as one to scalars. */
  reinterpret: "reinterpret",
  /** The bytes of whatever operand 0 points to, with no structure. */
  bytes: "bytes",
  /** The struct operand 0 becomes the new struct operand 1. */
  overwrite: "overwrite",
  /** All that operand 0 points to is about to be replaced. */
  wipe: "wipe",
  unreadable: "unreadable",
} as const;

/** The operand of an allocation that it is a copy of. The others are labelled `.member`, `[2]`, `[2:5]` or `[*]`. */
export const COPY_OF = "=";

/** The modelled types that C's objects have. */
export const Types = { number: "number", string: "string", memory: "memory", arguments: "arguments" } as const;
