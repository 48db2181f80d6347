/** What each limit that the tracer meets means to a reader. */
const SENTENCES = {
  muted: () =>
    "Functions and call sites that only repeated themselves were no longer watched, so a later call or type may be missing.",
  full: () => "The log reached its limit, after which only outcomes were recorded.",
  depth: () => "What ran close to the recursion limit may be missing.",
  creator: () => "The code that created a generator or coroutine was not seen, so that call has no caller.",
  fault: (detail: string) => `The tracer failed (${detail}), so something may be missing.`,
  displaced: (what: string) =>
    `Python's hook for ${what} was taken by another tool or lost at the recursion limit, so some are missing.`,
  shared: (type: string) =>
    `The value to follow was a ${type} that Python shares among unrelated uses, so its identity means nothing and it was not followed.`,
  sightings: () => "The followed value was seen in too many places, and the later ones are missing.",
  search: () => "The followed value was sought only in the first fields and elements of large objects.",
  interned: () => "The followed string is interned, so a sighting may be of an unrelated use of the same text.",
};

export type LimitKind = keyof typeof SENTENCES;

/** These hide no line, and no call outside the functions that the log names as unwatched. */
const CONFINED: readonly LimitKind[] = ["muted", "shared", "sightings", "search", "interned"];

export const isConfined = (kind: LimitKind): boolean => CONFINED.includes(kind);

export const limitSentence = (kind: LimitKind, detail: string): string => SENTENCES[kind](detail);
