/** Stands between a user's bridge and the rest: checks what it says, and names it when it fails. */
import { type Bridge, type BridgeHost, DtgError } from "@dtg/core";
import { firstLine } from "./diagnostics.ts";
import { type Expectation, isRecord, isText } from "./option-tests.ts";

const matching = (pattern: RegExp) => (value: unknown) => typeof value === "string" && pattern.test(value);

const MODULE: Expectation = ["an import name, such as pack._fast", matching(/^\p{IDC}+(?:\.\p{IDC}+)*$/u)];
const PLACE: Record<string, Expectation> = {
  file: ["a path from the root", isText],
  line: ["a whole number from 1", (value) => value === undefined || (Number.isInteger(value) && Number(value) >= 1)],
};
const OFFER: Record<string, Expectation> = {
  module: MODULE,
  name: ["a Python name", matching(/^\p{IDC}+$/u)],
  symbol: ["the name of a C function", isText],
  ...PLACE,
};
const BOUNDARY: Record<string, Expectation> = {
  module: MODULE,
  reason: ["a word in kebab case, such as go-module", matching(/^[a-z][a-z\d]*(?:-[a-z\d]+)*$/)],
  message: ["some text", isText],
  ...PLACE,
};

function checked<T>(call: string, given: T, expected: Record<string, Expectation>): T {
  const shape = `${call} takes { ${Object.keys(expected).join(", ")}? }`;
  if (!isRecord(given)) throw new Error(shape);
  const stray = Object.keys(given).find((name) => !Object.hasOwn(expected, name));
  if (stray !== undefined) throw new Error(`${shape}, and no ${stray}`);
  for (const [name, [description, test]] of Object.entries(expected))
    if (!test(given[name])) throw new Error(`the ${name} given to ${call} must be ${description}`);
  return given;
}

function isPlain(value: unknown, holders: readonly unknown[] = []): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null)
    return value === null || typeof value === "string" || typeof value === "boolean";
  const isContainer = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  const above = [...holders, value];
  return (
    isContainer &&
    !holders.includes(value) &&
    Object.values(value).every((part) => part === undefined || isPlain(part, above))
  );
}

export function asJsonData<T>(data: T): T {
  if (data === undefined || isPlain(data)) return structuredClone(data);
  throw new Error("it must give JSON data, or undefined");
}

export function notAsync<T>(result: T): T {
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new Error("it must not be async");
}

export function isBridge(value: unknown): boolean {
  if (!isRecord(value) || !isText(value.name) || typeof value.connect !== "function") return false;
  return ["function", "undefined"].some((kind) => typeof value.wants === kind && typeof value.read === kind);
}

export function guarded(bridge: Bridge): Bridge {
  const { name } = bridge;
  function attempt<T>(step: string, run: () => T): T {
    try {
      return notAsync(run());
    } catch (error) {
      throw new DtgError("input", `the bridge ${name} failed in ${step}: ${firstLine(error)}`, { cause: error });
    }
  }
  return {
    name,
    wants: (path) => Boolean(attempt(`wants(${path})`, () => bridge.wants?.(path))),
    read({ path, bytes }) {
      const step = `read(${path})`;
      // The bytes may be those of a source that is still to be lowered.
      const data = attempt(step, () => bridge.read?.({ path, bytes: new Uint8Array(bytes) }));
      return attempt(step, () => asJsonData(data));
    },
    connect(host) {
      let isOpen = true;
      const open = (): BridgeHost => {
        if (!isOpen) throw new DtgError("usage", `the bridge ${name} used its host after connect had returned`);
        return host;
      };
      const own: BridgeHost = {
        // Updates compare the originals.
        files: structuredClone(host.files),
        offer: (offer) => open().offer(checked("offer", offer, OFFER)),
        boundary: (boundary) => open().boundary(checked("boundary", boundary, BOUNDARY)),
      };
      try {
        attempt("connect", () => bridge.connect(own));
      } finally {
        isOpen = false;
      }
    },
  };
}
