/** The terrain of a graph. With a traced failing test, moves keep to what such tests may have run. */
import type { Direction, NodeKind } from "@dtg/sdk";
import { localName, placeOf } from "../naming.ts";
import type { Atlas } from "./atlas.ts";
import { Baseline, type FailingTest, type Runs } from "./baseline.ts";
import type { CodeMap } from "./code-map.ts";
import type { Outcome } from "./handover.ts";
import type { Inspection, Link, Reach, Sight, Terrain } from "./terrain.ts";
import type { Start } from "./tree.ts";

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

  /** A suspect stands for all of its name, such as a property's getter and setter. */
  startsAt(suspects: readonly Start[]): Start[] {
    return suspects
      .filter(({ id }) => this.atlas.has(id))
      .flatMap(({ id, score }) => {
        const { name, location } = this.atlas.get(id);
        const others = this.atlas.functions(location.file).filter((one) => one.name === name && one.id !== id);
        const ran = others.filter((one) => this.baseline.spectrum(one)?.failing);
        return [id, ...ran.map((one) => one.id)].map((id) => ({ id, score }));
      });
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
    const { line, endLine } = record.location;
    // With no record of its lines, each is as suspect as the whole.
    const suspicions =
      ran.size > 0 || !this.baseline.mayHaveRun(record)
        ? [...ran.values()]
        : new Array<number>(endLine - line + 1).fill(this.baseline.spectrum(record)?.suspicion ?? 0);
    const lineSuspicion = suspicions.reduce((a, b) => Math.max(a, b), 0);
    const computed = this.code.statesOf(id).filter(({ kind }) => COMPUTED.includes(kind));
    return {
      lineSuspicion,
      suspiciousLines: suspicions.filter((one) => one === lineSuspicion).length,
      lines: suspicions.length,
      computed: computed.filter(({ metadata }) => ran.size === 0 || ran.has(metadata.span.line)).length,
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
