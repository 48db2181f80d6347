export type DtgErrorCode =
  /** An option is missing, or has a wrong type or value. */
  | "usage"
  | "bad-selector"
  /** A selector is well formed but names nothing. */
  | "no-match"
  /** A name fits several things, and one is needed. */
  | "ambiguous"
  /** A cursor is damaged, or belongs to another query or to an earlier state of the graph. */
  | "bad-cursor"
  /** An investigation has used up its steps or its tokens. */
  | "budget"
  /** The graph was used after `close`. */
  | "closed"
  /** What was to be read is missing, unreadable or holds no sources. */
  | "input"
  /** A result could not be written. */
  | "output";

/** A failure that the caller can put right. Its message is one line, fit to show to a person. */
export class DtgError extends Error {
  override readonly name = "DtgError";

  constructor(
    readonly code: DtgErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message.replace(/\s*[\r\n]\s*/g, " "), options);
  }
}
