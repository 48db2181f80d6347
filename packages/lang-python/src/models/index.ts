import type { ModelSet } from "@dtg/core/kit";
import { asyncio } from "./asyncio.ts";
import { builtinFunctions } from "./builtin-functions.ts";
import { builtinObjects } from "./builtin-objects.ts";
import { classAliases, classes } from "./classes.ts";
import { collections } from "./collections.ts";
import { containers } from "./containers.ts";
import { contextlib } from "./contextlib.ts";
import type { Entries } from "./define.ts";
import { environment } from "./environment.ts";
import { exceptionAliases, exceptions } from "./exceptions.ts";
import { functools } from "./functools.ts";
import { itertools } from "./itertools.ts";
import { math } from "./math.ts";
import { operator } from "./operator.ts";
import { ordering } from "./ordering.ts";
import { pathAliases, paths } from "./paths.ts";
import { recordAliases, records } from "./records.ts";
import { references } from "./references.ts";
import { reporting } from "./reporting.ts";
import { scalars } from "./scalars.ts";
import { serialization, serializationAliases } from "./serialization.ts";
import { streamAliases, streams } from "./streams.ts";
import { text } from "./text.ts";
import { threads } from "./threads.ts";
import { urls } from "./urls.ts";
import { writers } from "./writers.ts";

/** Every model, with the versions of Python that have it. */
export const entries: Entries = [
  builtinFunctions,
  builtinObjects,
  exceptions,
  scalars,
  containers,
  collections,
  functools,
  itertools,
  operator,
  ordering,
  serialization,
  text,
  urls,
  math,
  paths,
  environment,
  streams,
  writers,
  threads,
  asyncio,
  contextlib,
  classes,
  records,
  references,
  reporting,
].flat();

export const pythonModels: ModelSet = {
  language: "python",
  functions: entries.flatMap((entry) => (entry.kind === "function" ? [entry.model] : [])),
  types: entries.flatMap((entry) => (entry.kind === "type" ? [entry.model] : [])),
  aliases: {
    ...exceptionAliases,
    ...serializationAliases,
    ...pathAliases,
    ...streamAliases,
    ...classAliases,
    ...recordAliases,
  },
};
