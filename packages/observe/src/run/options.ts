import { resolve } from "node:path";
import { checkOptionNames, DtgError } from "@dtg/core";
import { checkTestId } from "./test-id.ts";

const DEFAULTS = {
  /** Few tests take longer, and someone is waiting for the one that hangs. */
  timeout: 60,
  runTimeout: 3600,
  /** More than any suite prints on purpose, and little enough to lie in a temporary file. */
  maxOutput: 64 * 2 ** 20,
  keepOutput: 64 * 2 ** 10,
};

export interface RunOptions {
  /** The program and its arguments. No shell reads them. */
  readonly command: readonly string[];
  /** Added as one last argument, once it is known to be no option and to name tests within the root. */
  readonly test?: string;
  /** Where to run it, from the root; the root by default. */
  readonly cwd?: string;
  /** Goes over this process's environment. `undefined` takes a variable away. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Records values too, and not only their types and shapes. */
  readonly values?: boolean;
  /** One value to follow by identity: `param:FUNCTION.NAME`, `ret:FUNCTION` or `FILE:LINE:NAME`. */
  readonly follow?: string;
  /** Seconds for each test, and for each stretch outside tests; 60 by default. */
  readonly timeout?: number;
  /** Seconds for the whole run; 3,600 by default. */
  readonly runTimeout?: number;
  /** The bytes of output after which the run is ended; 64 MiB by default. */
  readonly maxOutput?: number;
  /** The bytes of output to keep, half from each end; 64 KiB by default. */
  readonly keepOutput?: number;
  /** Gets the kept output: its first half as it comes, and the rest at the end. */
  readonly onOutput?: (text: string) => void;
  /** Ends the run. Once that has begun, the result is what was recorded until then. */
  readonly signal?: AbortSignal;
}

export interface RunTestsOptions extends RunOptions {
  /** The project's folder. Only its code is recorded. */
  readonly root: string;
}

export type Limits = typeof DEFAULTS;

export interface RunSettings extends Omit<RunTestsOptions, keyof Limits>, Limits {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

type Check = readonly [test: (value: unknown) => boolean, expected: string];

const isWord = (value: unknown): boolean => typeof value === "string" && !value.includes("\0");
const TEXT: Check = [(value) => typeof value === "string" && value !== "", "a text that is not empty"];
const PATH: Check = [(value) => isWord(value) && value !== "", "the path of a folder"];
const SECONDS: Check = [(value) => typeof value === "number" && value > 0, "a number of seconds above 0"];
const BYTES: Check = [(value) => Number.isSafeInteger(value) && Number(value) > 0, "a whole number of bytes from 1"];
const isEnvironment = (value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  Object.entries(value).every(([name, text]) => isWord(name) && (text === undefined || isWord(text)));

const CHECKS: Record<keyof RunTestsOptions, Check> = {
  root: PATH,
  command: [
    (value) => Array.isArray(value) && value.every(isWord) && Boolean(value[0]),
    'a list of the program and its arguments, such as ["pytest", "-q"]',
  ],
  test: TEXT,
  cwd: PATH,
  env: [isEnvironment, "an object of names and texts"],
  values: [(value) => typeof value === "boolean", "true or false"],
  follow: TEXT,
  timeout: SECONDS,
  runTimeout: SECONDS,
  maxOutput: BYTES,
  keepOutput: BYTES,
  onOutput: [(value) => typeof value === "function", "a function"],
  signal: [(value) => value instanceof AbortSignal, "an AbortSignal"],
};

export const RUN_OPTIONS = Object.keys(CHECKS).filter((name) => name !== "root");

export function settingsOf(options: RunTestsOptions): RunSettings {
  checkOptionNames("runTests", options, Object.keys(CHECKS));
  const given = new Map<string, unknown>(Object.entries(options));
  for (const [name, [test, expected]] of Object.entries(CHECKS)) {
    const isLeftOut = given.get(name) === undefined && name !== "root" && name !== "command";
    if (!isLeftOut && !test(given.get(name))) throw new DtgError("usage", `${name} must be ${expected}`);
  }
  const root = resolve(options.root);
  const place = { root, cwd: resolve(root, options.cwd ?? "."), env: { ...process.env, ...options.env } };
  const { command, test } = options;
  if (test !== undefined) checkTestId(test, place);
  return {
    ...options,
    ...place,
    command: test === undefined ? command : [...command, test],
    timeout: options.timeout ?? DEFAULTS.timeout,
    runTimeout: options.runTimeout ?? DEFAULTS.runTimeout,
    maxOutput: options.maxOutput ?? DEFAULTS.maxOutput,
    keepOutput: options.keepOutput ?? DEFAULTS.keepOutput,
  };
}
