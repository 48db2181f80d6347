/**
 * What Python's lowering and its link rules agree on, beyond the IR itself.
 *
 * Binary, in-place and comparison operators are `operation`s named as Python spells them (`+`, `+=`, `is not`,
 * `not in`), with the operands in source order. So are `-`, `+`, `~` and `not`, with one operand. `and`, `or` and
 * conditional expressions are branches. A decorator is a call. Class bodies and comprehensions run inline.
 */

/** The other `operation`s, each with its operands. */
export const Operation = {
  /**
   * (part, …): an f-string. Operands labelled `FORMAT_SPEC` shape the text without being part of it. One that is
   * converted first is labelled `str` or `repr`.
   */
  format: "format",
  /** (value): asks for its truth, just before a branch on it. Nothing reads the result. */
  truth: "truth",
  /** (iterable): its next element. */
  each: "each",
  asyncEach: "async each",
  /** (iterable): the element that unpacking puts at position `detail`, counted from the end if negative. */
  position: "position",
  /** (iterable, start, after): the list of all but the first `start` and last `after` elements; both are constants. */
  rest: "rest",
  /** (base, start, stop, step): absent bounds are the constant None. */
  slice: "slice",
  /** (base, value): assignment to a slice. With no value, its deletion. */
  storeSlice: "store slice",
  /** (awaitable) */
  await: "await",
  /** (manager) */
  enter: "enter",
  asyncEnter: "async enter",
  /** (manager), or (manager, exception) when the body raised. */
  exit: "exit",
  asyncExit: "async exit",
  /** (generator, value): gives the value that is sent back in. */
  yield: "yield",
  /** (generator, iterable): gives the inner generator's result. */
  yieldFrom: "yield from",
  /** (collection, element), or (dict, key, value): one round of a comprehension. */
  add: "add",
  /** (receiver): `super()` with no arguments, inside class number `detail`. */
  super: "super",
  /** (thrown, class, …): the exception that a handler for those classes receives; with no class, any. */
  caught: "caught",
  /** (thrown, class, …): the group that an `except*` clause for those classes receives. */
  caughtGroup: "caught group",
  /** (generator, exception): that exception, or one that is thrown into the generator. */
  thrownIn: "thrown in",
  /** (thrown, class, …): what is still in flight after handlers for those classes. */
  uncaught: "uncaught",
  /** (subject, class): the attribute that position `detail` of a class pattern matches. */
  matchPosition: "match position",
  /** (mapping, key, …): a dict of the other entries. */
  withoutKeys: "without keys",
  /** (module) or (module, earlier value): the name in the first operand's label after `from module import *`. */
  starName: "star name",
  /** (operand, …): a value of unknown type computed from the operands. With none, nothing is known of it. */
  opaque: "opaque",
  /** (operand, …): stands for code that could not be read, and may do anything with the operands. */
  unreadable: "unreadable",
} as const;

export const FORMAT_SPEC = "spec";

/**
 * What `allocate` makes. The operands of a list, tuple or set are its elements, or iterables labelled `SPREAD`. Those
 * of a dict are keys and values in turn, or mappings labelled `SPREAD_KEYWORDS`. The others have none.
 */
export const Allocation = {
  list: "list",
  tuple: "tuple",
  set: "set",
  dict: "dict",
  /** Made on entry to a generator function, sync or async, and returned by it; also a generator expression. */
  generator: "generator",
  /** Made on entry to an `async def`, and returned by it. */
  coroutine: "coroutine",
  /** Holds a captured variable that is rebound, or bound after it is captured. */
  cell: "cell",
} as const;

/** Internal slots. A closure's slots bear the names of its captured variables. */
export const InternalSlot = {
  /** What a generator or coroutine returns. */
  result: "result",
  /** The content of a cell. */
  value: "value",
} as const;
