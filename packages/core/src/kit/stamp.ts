/** The linker tells its own objects by identity, so a frontend is marked with the copy of this code that made it. */
const MADE_BY = Symbol.for("dtg-sdk/frontend");
const THIS_COPY = Symbol();

/** To be spread into a frontend. */
export const STAMP: object = { [MADE_BY]: THIS_COPY };

export function isFromOtherKit(frontend: object): boolean {
  return MADE_BY in frontend && frontend[MADE_BY] !== THIS_COPY;
}
