/** Checks that every index in an overlay names a row. */
import type { GraphTables } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";

type Check = (name: string, values: readonly number[], range: readonly [first: number, end: number]) => void;

export function checkOverlayRanges({ overlay, nodes, edges, links, functions }: GraphTables, check: Check): void {
  if (!overlay) return;
  const { visits, observations, parts = [] } = overlay;
  const activities = [...overlay.tests, overlay.setup];
  const sightings = activities.flatMap((activity) => activity.sightings);
  const references: [name: string, values: number[], first: number, end: number][] = [
    ["firstLink", [overlay.firstLink], 0, links.count + 1],
    ["firstEdge", [overlay.firstEdge], 0, edges.count + 1],
    ["tests.visits", activities.flatMap((activity) => activity.visits), 0, visits.length],
    ["tests.parts", activities.flatMap((activity) => activity.parts ?? []), 0, parts.length],
    ["tests.unwatched", activities.flatMap((activity) => activity.unwatched ?? []), 0, functions.length],
    ["parts.nodes", parts.flatMap((part) => part.nodes), 0, nodes.count],
    ["parts.edges", parts.flatMap((part) => part.edges), 0, edges.count],
    ["sightings.function", sightings.map((sighting) => sighting.function), 0, functions.length],
    ["sightings.node", sightings.map(({ node }) => node), NONE, nodes.count],
    ["visits.function", visits.map((visit) => visit.function), 0, functions.length],
    ["visits.links", visits.flatMap((visit) => visit.links), 0, links.count],
    ["visits.observations", visits.flatMap((visit) => visit.observations), 0, observations.length],
    ["observations.node", observations.map(({ node }) => node), 0, nodes.count],
  ];
  for (const [name, values, first, end] of references) check(`overlay.${name}`, values, [first, end]);
}
