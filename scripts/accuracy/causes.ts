/** Sorts a miss by its likely cause. The rules read source as text: they say where to look, and change no figure. */

import type { Resolution } from "@dtg/core";
import { isTestFile } from "../../packages/agent/src/program/functions.ts";

export interface Evidence {
  /** The graph has both functions. */
  readonly isMapped: boolean;
  /** The graph has the caller hand the callee to outside code. */
  readonly isHanded: boolean;
  /** The graph has the site as dead code. */
  readonly isDead: boolean;
  readonly callerFile: string;
  readonly callerSource: string;
  readonly parameters: readonly string[];
  readonly calleeFile: string | null;
  readonly calleeName: string;
  /** From its first decorator; null for a native function. */
  readonly calleeSource: string | null;
  readonly line: string;
  /** The callee as written, or for an implicit call the source from the site on. */
  readonly expression: string;
  readonly resolution: Resolution | null;
  /** The reasons of those at the site. */
  readonly gaps: readonly string[];
}

const CAUSE_OF_GAP: Readonly<Record<string, string>> = {
  "too-many-overrides": "too many overrides",
  "too-many-targets": "too many targets",
  "unresolved-operator": "special method of a widened value",
  "expansion-depth": "models nest too deeply",
  "dynamic-code": "eval or exec",
};

export function causeOf(evidence: Evidence): string {
  const { calleeName, calleeSource, expression, resolution, line } = evidence;
  if (!evidence.isMapped) return "code that maps to no function";
  if (evidence.isDead) return "site taken for dead code";
  const gap = evidence.gaps.find((reason) => Object.hasOwn(CAUSE_OF_GAP, reason));
  if (gap) return CAUSE_OF_GAP[gap];
  if (line.startsWith("@")) return "decorator applied";
  if (!isTestFile(evidence.callerFile) && isTestFile(evidence.calleeFile ?? "")) return "test's double or callback";
  if (/^__getattr(ibute)?__$/.test(calleeName)) return `__getattr__ of ${receiverOf(evidence)}`;

  const isNamed = expression.endsWith(`.${calleeName}`);
  if (resolution !== null && isNamed) return `method of ${receiverOf(evidence)}`;
  if (calleeSource === null && resolution === null) return "C slot";
  if (/^\s*@.*(property|\.setter|\.deleter)\b/m.test(decoratorsOf(calleeSource)))
    return evidence.callerSource.includes(`.${calleeName}`)
      ? `property of ${receiverOf(evidence)}`
      : "property that the caller never names, as C code or a finalizer reads";
  if (isComputed(evidence)) return "getattr by computed name";
  if (resolution !== null && /^__(init|new|post_init)__$/.test(calleeName)) return "class called through a value";
  if (/^__\w+__$/.test(calleeName)) {
    if (resolution === null) return `implicit special method of ${receiverOf(evidence)}`;
    return calleeName === "__call__" ? "instance called through a value" : "special method run by a call";
  }
  if (evidence.isHanded) return "callback that is only handed over";
  if (resolution === null) return /\byield\b/.test(calleeSource ?? "") ? "generator resumed" : "other implicit call";
  if (expression === calleeName) return "function called by its name";
  if (/^\s*@.*\bwraps\b/m.test(decoratorsOf(calleeSource))) return "decorator's wrapper";
  if (resolution === "modelled") return "callback of modelled code";
  if (evidence.parameters.includes(expression)) return `call of ${receiverOf(evidence)}`;
  return /\.\w+$/.test(expression) ? `callable attribute of ${receiverOf(evidence)}` : "callback or function value";
}

const decoratorsOf = (source: string | null): string => source?.split(/\bdef\s/)[0] ?? "";

function isComputed({ expression, callerSource }: Evidence): boolean {
  if (expression.startsWith("getattr(")) return true;
  return (
    /^\w+$/.test(expression) && new RegExp(`\\b${expression} :?= getattr\\([^,]+,\\s*(?!["'\\s])`).test(callerSource)
  );
}

/** By the name with which the expression starts. */
function receiverOf({ expression, parameters, callerFile, callerSource, resolution }: Evidence): string {
  const name = /^(?:(?:assert|await|not|for \w+ in|with)\s+)*(\w+)/.exec(expression)?.[1] ?? "";
  if (resolution === "exact" || resolution === "inferred") return "a receiver with other classes only";
  if (name === "self" || name === "cls") return /^\w+\.\w+[.[]/.test(expression) ? "a field of self" : "self";
  if (!parameters.includes(name)) return "an unknown local or global";
  const isAnnotated = new RegExp(`[(,]\\s*${name}\\s*:`).test(callerSource);
  return `${isAnnotated ? "an annotated" : "an unannotated"} ${isTestFile(callerFile) ? "test " : ""}parameter`;
}
