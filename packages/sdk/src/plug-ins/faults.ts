/** How a plug-in's failure is told, and what the build does without because of it. */
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { type Diagnostic, DtgError, type LinkBridge, type Location } from "@dtg/core";
import { fileDiagnostic, firstLine } from "../diagnostics.ts";
import type { Settings } from "../options.ts";
import type { PlugIn } from "./plug-in.ts";

/** A plug-in, or one of its bridges. */
export interface Part {
  readonly plugIn: PlugIn;
  readonly bridge?: LinkBridge;
}

/** Something that the build goes without. */
export interface Loss {
  readonly diagnostic: Diagnostic;
  /** The name of the frontend that it is, or is a bridge of. */
  readonly frontend?: string;
  /** The languages whose calls may have led into it. */
  readonly neighbours: readonly string[];
}

/** The error's first line, with the line of the plug-in's own code that threw it. */
export function causeOf(error: unknown, files: readonly string[] = []): string {
  const frames = error instanceof Error ? String(error.stack).split("\n").slice(1) : [];
  for (const frame of frames) {
    const [, where, line] = /^\s+at (?:.*? \()?(.+):(\d+):\d+\)?$/.exec(frame) ?? [];
    const file = files.find((path) => path === where || pathToFileURL(path).href === where);
    if (file) return `${firstLine(error)} (${basename(file)}:${line})`;
  }
  return firstLine(error);
}

/** `problem` goes on from the name, as in "is left out: …". `at` is a file, or a place in one. */
export function leftOut(
  frontend: string,
  bridge: string | undefined,
  at: string | Location,
  problem: string,
): Diagnostic {
  const who = `${bridge === undefined ? "" : `the bridge ${bridge} of `}the frontend ${frontend}`;
  const reason = bridge === undefined ? "frontend-left-out" : "bridge-left-out";
  const message = `${who} is left out: ${problem}`;
  return typeof at === "string"
    ? fileDiagnostic("error", reason, at, message)
    : { severity: "error", reason, message, location: at };
}

/** Ends an attempt at a build, which is then made again without the part. */
export class PlugInFault extends Error {
  readonly diagnostic: Diagnostic;

  constructor(
    readonly part: Part,
    step: string,
    cause: unknown,
    at: string | Location = part.plugIn.origin.place,
  ) {
    const { plugIn, bridge } = part;
    const problem = `it failed in ${step}: ${causeOf(cause, plugIn.origin.files)}`;
    const diagnostic = leftOut(plugIn.name, bridge?.name, at, problem);
    super(diagnostic.message, { cause });
    this.diagnostic = diagnostic;
  }
}

export function without(settings: Settings, { part: { plugIn, bridge }, diagnostic }: PlugInFault): Settings {
  const goes = (other: LinkBridge) =>
    bridge ? other === bridge : plugIn.bridges.includes(other) || other.languages.includes(plugIn.name);
  const neighbours = settings.bridges.filter(goes).flatMap(({ languages }) => languages);
  // A bridge may have been blamed for no more than leading to the fault of its frontend.
  const earlier = settings.losses.filter(({ frontend }) => bridge || frontend !== plugIn.name);
  const inherited = settings.losses.flatMap((loss) => (earlier.includes(loss) ? [] : loss.neighbours));
  return {
    ...settings,
    frontends: settings.frontends.filter((frontend) => bridge || frontend !== plugIn),
    bridges: settings.bridges.filter((other) => !goes(other)),
    losses: [...earlier, { diagnostic, frontend: plugIn.name, neighbours: [...neighbours, ...inherited] }],
  };
}

/** For when the faults leave nothing to build. */
export function nothingLeft(faults: readonly Diagnostic[]): DtgError {
  const told = faults.map(({ location: { file, line }, message }) => `${file}:${line}: ${message}`);
  return new DtgError("input", `${told.join("; ")}; nothing else is left to build`);
}
