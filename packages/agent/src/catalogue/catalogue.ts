/** All that an agent can ask, and the words of the answers, as plain data. None of it needs a graph. */
import { EDGE_OP_NAMES, NODE_KINDS, PLANES } from "@dtg/core";
import { findCapability } from "../ask/ask.ts";
import type { Entry } from "../ask/capability.ts";
import { readArguments } from "../ask/parameters.ts";
import { CAPABILITIES } from "../capabilities/index.ts";
import { actionEntries } from "../investigation/operations.ts";
import { type Meaning, NODE_MEANINGS, OP_MEANINGS, PLANE_MEANINGS } from "./graph-terms.ts";

export interface Term extends Meaning {
  readonly name: string;
}

export interface Catalogue {
  /** The questions that need nothing but a graph. */
  readonly capabilities: readonly Entry[];
  /** Search, Cypher and the navigator's actions, which have settings or state. */
  readonly actions: readonly Entry[];
  readonly nodeKinds: readonly Term[];
  readonly edgeOps: readonly Term[];
  readonly planes: readonly Term[];
}

function entryOf({ name, group, means, useWhen, proves, doesNotProve, parameters }: Entry): Entry {
  return { name, group, means, useWhen, proves, doesNotProve, parameters: structuredClone(parameters) };
}

function terms<Name extends string>(names: readonly Name[], meanings: Readonly<Record<Name, Meaning>>): Term[] {
  return names.map((name) => ({ name, ...meanings[name] }));
}

export function catalogue(): Catalogue {
  return {
    capabilities: CAPABILITIES.map(entryOf),
    actions: actionEntries().map(entryOf),
    nodeKinds: terms(NODE_KINDS, NODE_MEANINGS),
    edgeOps: terms(EDGE_OP_NAMES, OP_MEANINGS),
    planes: terms(PLANES, PLANE_MEANINGS),
  };
}

/** The entry of an operation. Throws as `ask` would for an unknown name or, if they are given, for wrong arguments. */
export function checkCall(name: string, args?: object): Entry {
  const entry = findCapability(name, [...CAPABILITIES, ...actionEntries()]);
  if (args) readArguments(entry.name, entry.parameters, args);
  return entryOf(entry);
}
