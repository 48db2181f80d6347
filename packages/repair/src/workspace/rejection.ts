import type { Refused } from "./types.ts";

/** Ends an attempt before its tests. The message is for the model, and its first line says all that a person needs. */
export class Rejection extends Error {
  constructor(
    readonly stage: Refused["stage"],
    message: string,
  ) {
    super(message);
  }
}
