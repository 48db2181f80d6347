/** One step of the path from the report to a suspect. */
export interface Evidence {
  /**
   * A path starts at what the report gave: a frame of a `traceback`, a `name`, a `message` or a line of the code, `words`
   * in common, or a failing `test`. It goes on by a `call`, by `data`, by a `crossing` between languages, or to an `override`.
   * One from a `test` may end with another, which counts the tests that ran the suspect.
   */
  readonly kind: "traceback" | "name" | "message" | "words" | "test" | "call" | "data" | "crossing" | "override";
  /** `file:line`. */
  readonly at: string;
  readonly text: string;
}

export interface Suspect {
  readonly file: string;
  /** The name within its file, as `Class.method`. A file's top-level code is `<module>`. */
  readonly function: string;
  /** Its id among `graph.functions()`. */
  readonly id: string;
  readonly line: number;
  readonly endLine: number;
  /** Its share of all the suspicion, from 0 to 1. */
  readonly score: number;
  readonly evidence: readonly Evidence[];
}
