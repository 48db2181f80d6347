/** The option `limits`. */
import { checkOptions, type Expectation } from "./option-tests.ts";

export interface BuildLimits {
  /** A larger source file is skipped, with a warning. From 1 to 32,768, which is the default. */
  readonly fileSizeKiB?: number;
  /**
   * The objects that one value may be before they are merged. More is more precise, and slower. From 2 to 64; by default
   * 12, or 6 in a very large program.
   */
  readonly objectsPerValue?: number;
}

/** The configuration's schema has the same. */
export const LIMIT_RANGES: Record<keyof BuildLimits, { readonly minimum: number; readonly maximum: number }> = {
  // A larger file is generated data, and its syntax tree would not fit in the parser's memory.
  fileSizeKiB: { minimum: 1, maximum: 32_768 },
  // The solver searches its sets in order, which is quick only while they are small.
  objectsPerValue: { minimum: 2, maximum: 64 },
};

const EXPECTED = Object.fromEntries(
  Object.entries(LIMIT_RANGES).map(([name, { minimum, maximum }]): [string, Expectation] => [
    name,
    [
      `a whole number from ${minimum} to ${maximum}`,
      (value) => Number.isInteger(value) && Number(value) >= minimum && Number(value) <= maximum,
    ],
  ]),
);

/** With no key for a limit that is not set, so that it can be spread over others. */
export function limitsFrom(limits: BuildLimits): BuildLimits {
  checkOptions(limits, EXPECTED, "limits.");
  return Object.fromEntries(Object.entries(limits).filter(([, value]) => value !== undefined));
}
