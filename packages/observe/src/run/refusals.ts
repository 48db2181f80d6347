/** Tells a command that could not run its tests from tests that failed. */
import { stripVTControlCharacters } from "node:util";
import { DtgError, type ObservedTest, type Run } from "@dtg/core";
import type { Finished } from "../process/bounded.ts";
import { unknownTest } from "./near-tests.ts";
import type { RunSettings } from "./options.ts";
import type { RunProgress } from "./progress.ts";

const QUOTED_LENGTH = 300;
const PYTEST_MISS = /^ERROR: (?:file or directory )?not found: (.+)$/m;
const RUNNER = /^(?:\S*[\\/])?py\.?test(?: |$)|^(?:\S+ )?(?:-\w+ )*-m (?:pytest|unittest)(?: |$)/;
const MISSING_MODULE = /^(\S.*): No module named ([\w.]+)$/m;

/** unittest makes a failing test of a name that it cannot load. Gives the argument that had the name. */
export function unloadedName({ id, failure }: ObservedTest, command: readonly string[]): string | undefined {
  if (!failure || failure.frames.length > 0) return undefined;
  const [, lacking] = /(?:has no attribute|No module named) '([^']+)'/.exec(failure.message) ?? [];
  return lacking?.endsWith(id) ? command.slice(1).find((word) => word.includes(id)) : undefined;
}

function pytestMiss(output: string, { command, cwd }: RunSettings): DtgError | undefined {
  const [, missed] = PYTEST_MISS.exec(output) ?? [];
  if (!missed) return undefined;
  // It may be repeated with an absolute path, and without its parameters.
  const given = command.findLast((word) => missed.endsWith(word) || missed.endsWith(word.replace(/\[.*/s, "")));
  return unknownTest(given || missed, cwd, false);
}

/** A runner that ends or hangs while it loads `conftest.py` or the tests looks like a script, but is no test. */
export function withoutUnstartedRunner(run: Run, { command }: RunSettings, progress: RunProgress): Run {
  const last = run.tests.at(-1);
  if (!last || progress.hasRunner || ![command.join(" "), last.id].some((text) => RUNNER.test(text))) return run;
  const { lines, calls, sightings, limits } = last;
  return { ...run, tests: [], setup: { lines, calls, sightings, limits: [...run.setup.limits, ...limits] } };
}

/** The error to give, if nothing of the project was tested. */
export function refusalOf(run: Run, finished: Finished, settings: RunSettings, progress: RunProgress) {
  const { command, cwd } = settings;
  const output = stripVTControlCharacters(finished.output);
  const lines = output.trim().split("\n");
  const lastLine = (lines.findLast((line) => /error:/i.test(line)) ?? lines.at(-1))?.trim().slice(0, QUOTED_LENGTH);
  const ending = finished.signal ? `was ended by ${finished.signal}` : `ended with status ${finished.status}`;
  const how = `'${command[0]}' ${ending}${lastLine ? `, after printing: ${lastLine}` : ""}`;
  if (!progress.ranPython) return new DtgError("input", `${run.setup.limits.join(" ")} ${how}`);

  const unloaded = run.tests.map((test) => unloadedName(test, command));
  if (unloaded[0] !== undefined && unloaded.every(Boolean)) return unknownTest(unloaded[0], cwd, true);
  if (progress.hasRunner && run.tests.length > 0) return undefined;
  const miss = run.tests.length === 0 ? pytestMiss(output, settings) : undefined;
  const isScript = run.tests.length > 0 && Object.keys(run.files).length > 0;
  if (miss || finished.status === 0 || progress.hasRunner || isScript) return miss;

  const [, python, module] = MISSING_MODULE.exec(output) ?? [];
  if (module)
    return new DtgError("input", `${python} has no module ${module}; install it there, or name another Python`);
  return new DtgError("input", `no test ran: ${how}`);
}
