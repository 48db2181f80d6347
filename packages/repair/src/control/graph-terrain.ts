/** The terrain of a graph. With a traced failing test, moves keep to what such tests may have run. */
import type { Direction, NodeKind } from "@dtg/sdk";
import { type Atlas, localName, placeOf } from "./atlas.ts";
import { Baseline, type FailingTest, type Runs } from "./baseline.ts";
import type { CodeMap } from "./code-map.ts";
import type { Outcome } from "./handover.ts";
import type { Inspection, Link, Reach, Sight, Terrain } from "./terrain.ts";

const COMPUTED: readonly NodeKind[] = ["constant", "intermediate"];

export class GraphTerrain implements Terrain {
  readonly atlas: Atlas;
  readonly baseline: Baseline;
  readonly failingTests: readonly FailingTest[];
  readonly tests: readonly string[];

  constructor(
    readonly code: CodeMap,
    report: string,
    runs: Runs = code.graph,
  ) {
    this.atlas = code.atlas;
    this.baseline = new Baseline(runs, this.atlas);
    this.failingTests = this.baseline.failingTests(report);
    this.tests = this.failingTests.map(({ record }) => record.id);
  }

  sight(id: string): Sight {
    const record = this.atlas.get(id);
    return {
      id: record.id,
      name: localName(record),
      at: placeOf(record.location),
      isEditable: this.atlas.isEditable(record),
      spectrum: this.baseline.spectrum(record),
    };
  }

  inspect(id: string): Inspection {
    const record = this.atlas.get(id);
    const ran = this.baseline.failingLines(id);
    const lineSuspicion = Math.max(0, ...ran.values());
    const isTraced = this.baseline.spectrum(record) !== undefined;
    const computed = this.code.statesOf(id).filter(({ kind }) => COMPUTED.includes(kind));
    return {
      lineSuspicion,
      suspiciousLines: [...ran.values()].filter((one) => one === lineSuspicion).length,
      lines: isTraced ? ran.size : record.location.endLine - record.location.line + 1,
      computed: computed.filter(({ metadata }) => !isTraced || ran.has(metadata.span.line)).length,
      statesDownstream: this.code.statesDownstream(id),
      callsOtherLanguage: this.atlas.callees(id).some(({ language }) => language !== record.language),
    };
  }

  async links(id: string, direction: Direction): Promise<readonly Link[]> {
    const links = await this.code.links(id, direction);
    return links.filter((link) => this.baseline.mayHaveRun(this.atlas.get(link.id)));
  }

  reach(edited: Outcome["edited"]): Reach {
    return this.code.reach(edited);
  }
}
