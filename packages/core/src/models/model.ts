/**
 * Models describe code that has no source, as plain data. docs/models.md is the reference.
 *
 * A model's `flows` are statements about its parameters, its `result` and its `locals`:
 *
 *     item -> self[+]            the same value arrives there
 *     text ~> result             something computed from it, or from anything that it holds, arrives there
 *     other => self              what it holds is copied there, each part under the same key
 *     clear self[*]              what was there is gone
 *     callback(item, *args)      a call; it may also stand on the left of an arrow
 *     @each(iterable) -> result  an intrinsic of the language; it may also stand alone
 *
 * A place is a name followed by any number of `.member`, `#slot` (a slot that no program can name), `[0]`, `[2+]` (that
 * position or a later one), `["key"]`, `[name]` (the key is that value), `[*]` (any element) and `[+]` (a new last
 * element). A statement that reads a parameter which the call leaves out does nothing.
 *
 * A statement may end in a condition on which parameters the call passes: `item -> total if not initial`.
 */
export interface FunctionModel {
  /** Qualified: `os.path.join`, or `builtins.list.append` for a method. */
  readonly name: string;
  /** As in a Python signature, without defaults: `self, key, /, *args, flag, **rest`. */
  readonly params?: string;
  /** The result is a new object of this modelled type. Without it, the result is what the flows put there. */
  readonly returns?: string;
  /** Further new objects, by name and type. Any other name that a flow writes is a plain temporary. */
  readonly locals?: Readonly<Record<string, string>>;
  readonly flows?: readonly string[];
  /** A method that runs when its name is read. */
  readonly property?: boolean;
  /** A member of a type that takes no receiver. */
  readonly static?: boolean;
}

export interface TypeModel {
  /** Qualified: `collections.deque`. */
  readonly name: string;
  readonly bases?: readonly string[];
  /**
   * A `scalar` has no parts and never changes. A `sequence` keeps elements by position, a `collection` in no known
   * order, and a `mapping` by key, with the keys themselves in `#key`. Inherited if absent; `object` by default.
   */
  readonly shape?: "scalar" | "sequence" | "collection" | "mapping" | "object";
  /** Its parts are read and written concurrently, so the order of the code says nothing about them. */
  readonly concurrent?: boolean;
  /** Qualified names that each stand for one object of this type in the whole program: `os.environ`. */
  readonly instances?: readonly string[];
}

export interface ModelSet {
  /** The frontend that they are for. */
  readonly language: string;
  readonly functions?: readonly FunctionModel[];
  readonly types?: readonly TypeModel[];
  /** Other names for a model, a type or a whole module: `posixpath` for `os.path`. */
  readonly aliases?: Readonly<Record<string, string>>;
}
