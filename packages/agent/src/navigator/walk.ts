/** The navigator's state, and the moves that change it. A move that fails changes nothing. */

import { DtgError, type Position } from "@dtg/core";
import { type Neighbour, type Neighbourhood, neighbourhood } from "../program/neighbours.ts";
import type { Program } from "../program/program.ts";
import { isNamed } from "../program/states.ts";
import { TestView } from "../program/test-view.ts";
import { defaultAnnotationFile } from "./annotation-file.ts";
import { Annotations } from "./annotations.ts";
import type { NavigatorState } from "./state.ts";
import { positionsOf, stopOf } from "./stops.ts";

/** How far `back` reaches, so that the state stays small however long the walk. */
const LONGEST_TRAIL = 100;

export interface View extends Neighbourhood {
  /** Empty before the first move, while choosing, and if the current node has gone. */
  readonly here: readonly Position[];
  readonly tests?: TestView;
}

export class Walk {
  constructor(
    public state: NavigatorState,
    private readonly file: string | undefined,
    private readonly budget?: number,
  ) {}

  async annotationFile({ graph: { root } }: Program): Promise<string | undefined> {
    return this.file ?? (root === undefined ? undefined : defaultAnnotationFile(root));
  }

  async annotations(program: Program): Promise<Annotations> {
    return Annotations.read(program, await this.annotationFile(program));
  }

  change(changes: Partial<NavigatorState>): void {
    this.state = { ...this.state, ...changes };
  }

  view(program: Program): View {
    const { current, choosing, direction, radius, collapsed } = this.state;
    const { tables, snapshot } = program;
    if (choosing !== null) {
      const neighbours = statesOf(program, choosing, false).map((positions) => {
        return { node: positions[0].node, positions, edges: [], distance: 0, isEnd: false, collapsed: [] };
      });
      return { here: [], neighbours, gaps: [] };
    }
    const here = current ? positionsOf(program, current) : [];
    if (here.length === 0) return { here, neighbours: [], gaps: [] };
    const [functions, modules] = [new Set(collapsed.functions), new Set(collapsed.modules)];
    const isCollapsed = (row: number): boolean =>
      functions.has(snapshot.ids.ofFunction(row)) || modules.has(tables.files[tables.functions[row].file].path);
    const tests = new TestView(program, this.state);
    const around = { direction, radius, isCollapsed, admits: tests.admits, budget: this.budget };
    return { here, tests, ...neighbourhood(program, here, around) };
  }

  /** What had this number in the last view. Nothing if an update has taken it away. */
  numbered(program: Program, number: number): Neighbour | undefined {
    const { listed } = this.state;
    const id = listed[number - 1];
    if (id === undefined) {
      const advice = listed.length > 0 ? `give one from 1 to ${listed.length}` : "start by navigating to a selector";
      throw new DtgError("usage", `the last view has no number ${number}; ${advice}`);
    }
    const { neighbours } = this.view(program);
    const node = program.snapshot.ids.find(id);
    return [neighbours[number - 1], ...neighbours].find((one) => one !== undefined && one.node === node);
  }

  /** A selector that names several states offers them by number. */
  start(program: Program, selector: string): void {
    const states = statesOf(program, selector, true);
    if (states.length === 1) this.go(program, states[0]);
    else this.change({ choosing: selector });
  }

  go(program: Program, positions: readonly Position[]): void {
    const { current, trail, visited } = this.state;
    const stop = stopOf(program, positions);
    this.change({
      current: stop,
      choosing: null,
      trail: current ? [...trail, current].slice(-LONGEST_TRAIL) : trail,
      visited: visited.includes(stop.node) ? visited : [...visited, stop.node],
    });
  }

  back(): void {
    const { current, trail, choosing } = this.state;
    const earlier = trail.at(-1);
    if (choosing !== null && current) this.change({ choosing: null });
    else if (earlier) this.change({ current: earlier, trail: trail.slice(0, -1), choosing: null });
    else throw new DtgError("usage", "there is no earlier state to go back to; navigate to a selector");
  }
}

/** The positions that a selector names, by node. Temporaries count only if it names nothing else. */
export function statesOf(program: Program, selector: string, isRequired: boolean): Position[][] {
  const { snapshot } = program;
  const all = isRequired ? program.select(selector) : snapshot.select("the selector", selector);
  const named = all.filter(({ node }) => isNamed(program, node));
  const stepper = snapshot.engine.stepper("downstream");
  const byNode = new Map<number, Position[]>();
  for (const one of named.length > 0 ? named : all)
    byNode.set(one.node, [...(byNode.get(one.node) ?? []), stepper.start(one)]);
  return [...byNode.values()];
}

/** A number of the last view, if the text is one. */
export function numberIn(text: string): number | undefined {
  return /^#?-?\d+$/.test(text) ? Number(text.replace("#", "")) : undefined;
}
