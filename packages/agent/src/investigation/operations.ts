/** Puts the operations that have settings or state beside the plain capabilities. */
import { DtgError } from "@dtg/core";
import type { Capability, Entry } from "../ask/capability.ts";
import { CAPABILITIES } from "../capabilities/index.ts";
import { type CypherOptions, cypherCapability } from "../cypher/capability.ts";
import { actionsOn, type Navigator, navigatorActions } from "../navigator/navigator.ts";
import { runTest, type TestOptions } from "../navigator/run-test.ts";
import { FRESH } from "../navigator/state.ts";
import { Walk } from "../navigator/walk.ts";
import type { Project } from "../program/program.ts";
import type { SearchOptions } from "../search/by-meaning.ts";
import { searchCapability } from "../search/capability.ts";

/** Search and Cypher keep what they make in the graph's cache, unless given a `cache` of their own. */
export interface OperationOptions {
  readonly search?: SearchOptions;
  readonly cypher?: CypherOptions;
  /** Lets `run-test` run the project's code. */
  readonly tests?: TestOptions;
}

export interface Operations {
  with(navigator: Navigator): Capability[];
  close(): Promise<void>;
}

/** Nothing is loaded or started until an operation needs it. */
export function openOperations({ cacheFolder: cache }: Project, options: OperationOptions): Operations {
  const search = searchCapability({ cache, ...options.search });
  const cypher = cypherCapability({ cache, ...options.cypher });
  const closing = new AbortController();
  const test = runTest(options.tests, closing.signal);
  return {
    with: (navigator) => [...CAPABILITIES, search, cypher, ...navigatorActions(navigator), test],
    close: () => {
      closing.abort(new DtgError("closed", "the investigation has been closed"));
      return cypher.close();
    },
  };
}

export function actionEntries(): Entry[] {
  return [searchCapability(), cypherCapability(), ...actionsOn(new Walk(FRESH, undefined)), runTest()];
}
