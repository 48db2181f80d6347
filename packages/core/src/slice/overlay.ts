/** The part of an overlay that concerns a slice. Every test stays, so that a query's limits mean what they did. */
import type { GraphTables } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { findParts } from "../overlay/parts.ts";
import type { ActivityRow, OverlayTables, VisitRow } from "../overlay/tables.ts";
import { Interner } from "../support/interner.ts";
import { ascending, Kept, rowsWhere } from "./kept.ts";

interface KeptRows {
  readonly nodes: Kept;
  readonly functions: Kept;
  /** These two keep the order of the whole, so what the overlay added still comes last. */
  readonly links: Kept;
  readonly edges: readonly number[];
}

const found = (rows: readonly number[], find: (row: number) => number): number[] =>
  ascending(rows.map(find).filter((row) => row !== NONE));

export function sliceOverlay(tables: GraphTables, whole: OverlayTables, kept: KeptRows): OverlayTables {
  const { nodes, functions, links, edges } = kept;
  const { parts, partsOf } = findParts(tables, whole, { nodes: nodes.rows, edges });
  const observations = new Kept(rowsWhere(whole.observations.length, (row) => nodes.has(whole.observations[row].node)));
  // Visits that differed only outside the slice become one.
  const visits = new Interner<VisitRow>(JSON.stringify);
  const visitRows = whole.visits.map((visit) =>
    functions.has(visit.function)
      ? visits.id({
          ...visit,
          function: functions.find(visit.function),
          links: found(visit.links, links.find),
          observations: found(visit.observations, observations.find),
        })
      : NONE,
  );
  const within = <Activity extends ActivityRow>(activity: Activity): Activity => ({
    ...activity,
    parts: partsOf(activity),
    ...(activity.unwatched && { unwatched: found(activity.unwatched, functions.find) }),
    visits: found(activity.visits, (row) => visitRows[row]),
    sightings: activity.sightings
      .filter((sighting) => functions.has(sighting.function))
      .map((sighting) => ({
        ...sighting,
        function: functions.find(sighting.function),
        node: nodes.find(sighting.node),
      })),
  });
  return {
    firstLink: links.rows.filter((link) => link < whole.firstLink).length,
    firstEdge: edges.filter((edge) => edge < whole.firstEdge).length,
    tests: whole.tests.map(within),
    setup: within(whole.setup),
    parts,
    visits: visits.items,
    observations: observations.rows.map((row) => {
      const observation = whole.observations[row];
      return { ...observation, node: nodes.find(observation.node) };
    }),
  };
}
