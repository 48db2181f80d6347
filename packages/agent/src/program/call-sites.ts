/** The calls that the source spells out, with their arguments and targets. Get it with `program.index(callSitesOf)`. */
import {
  addTo,
  CONFIDENCES,
  type Confidence,
  DtgError,
  LINK_KINDS,
  type Location,
  listAt,
  NONE,
  nearest,
  RESOLUTIONS,
  type Resolution,
  spanLocation,
  writtenArguments,
} from "@dtg/core";
import { byPlace, holdsLine, placeOf } from "./places.ts";
import type { Program } from "./program.ts";
import { type Line, resolveFile, resolveLine } from "./resolve.ts";

export interface CallArgument {
  /** `NONE` if a slice of the graph left it out. */
  readonly node: number;
  /** From 0, as written. A receiver is no argument. */
  readonly position: number;
  /** A keyword, `*`, `**` or empty. */
  readonly label: string;
  /** Its value as written. Empty if the graph has no sources. */
  readonly text: string;
  /** Its value as a literal, if it always has the same. */
  readonly constant?: string;
  /** The names of the parameters that take it directly, in any target. */
  readonly bound: readonly string[];
}

export interface CallTarget {
  readonly callee: number;
  readonly confidence: Confidence;
  /** The rows of `links` by which the call enters it. */
  readonly links: readonly number[];
}

/** Code that is read more than once, as a `finally` is, has a call site for each reading. */
export interface CallSite {
  /** The row of `calls`. */
  readonly row: number;
  readonly caller: number;
  readonly location: Location;
  /** The callee as written. */
  readonly written: string;
  /** The qualified names that it resolves to, those of outside code too. */
  readonly names: readonly string[];
  readonly resolution: Resolution;
  readonly arguments: readonly CallArgument[];
  /** The node of its result, or `NONE`. */
  readonly result: number;
  /** The functions with source that it calls, the surest first. */
  readonly targets: readonly CallTarget[];
}

export const callSitesOf = (program: Program): CallSites => new CallSites(program);

/** The literal that a state always equals, if there is one. */
export function constantOf({ tables }: Program, node: number): string | undefined {
  const constraints = listAt(tables.lists, tables.nodes.constraints[node]).map((text) => tables.strings[text]);
  return constraints.find((text) => /^== (?:[-\d]|\w?["']|(?:None|True|False|NULL)$)/.test(text))?.slice(3);
}

export class CallSites {
  private readonly byFile = new Map<number, number[]>();
  private readonly linksBySpan = new Map<number, number[]>();

  constructor(private readonly program: Program) {
    const { calls, links, spans } = program.tables;
    for (let row = 0; row < calls.count; row++) addTo(this.byFile, spans.file[calls.span[row]], row);
    for (let link = 0; link < links.count; link++)
      if (LINK_KINDS[links.kind[link]] === "call") addTo(this.linksBySpan, links.span[link], link);
  }

  /** The calls that start on a line; failing those, the calls that run across it. */
  at({ file, line }: Line): CallSite[] {
    const across = this.rowsIn(file).filter((row) => holdsLine(this.locationOf(row), line));
    const starting = across.filter((row) => this.locationOf(row).line === line);
    return this.sites(starting.length > 0 ? starting : across);
  }

  /** The calls of a name, as written or as resolved. */
  named(name: string): CallSite[] {
    return this.sites(this.program.snapshot.lookup.calls(name));
  }

  /** The calls in a function's own body. */
  in(caller: number): CallSite[] {
    const rows = this.byFile.get(this.program.tables.functions[caller].file) ?? [];
    return this.sites(rows.filter((row) => this.callerOf(row) === caller));
  }

  /** The calls of a function with source. */
  of(callee: number): CallSite[] {
    return this.named(this.program.functionName(callee)).filter(({ targets }) =>
      targets.some((target) => target.callee === callee),
    );
  }

  /** The calls that `FILE:LINE`, `NAME`, `NAME@FILE` or `NAME@FILE:LINE` stands for. If there are none, it throws. */
  resolve(written: string): CallSite[] {
    const { program } = this;
    const text = written.trim().replace(/\(\)$/, "");
    const [, name, place] = /^([^@/]+)@(.+)$/s.exec(text) ?? [undefined, text, undefined];
    if (!place && /:\d+$/.test(text)) {
      const line = resolveLine(program, text);
      const found = this.at(line);
      if (found.length > 0) return found;
      const distance = (row: number): number => Math.abs(this.locationOf(row).line - line.line);
      const near = this.rowsIn(line.file).toSorted((a, b) => distance(a) - distance(b));
      throw noCall(`${placeOf(line)} has no call`, this.sites(near.slice(0, 3)).map(spelling));
    }
    const named = this.named(name);
    if (named.length === 0) {
      const names = [...program.snapshot.lookup.callNames().keys()];
      throw noCall(`nothing calls '${name}'`, nearest(name, names, "."));
    }
    const found = place ? this.within(named, place) : named;
    if (found.length === 0) throw noCall(`${place} has no call of '${name}'`, named.map(spelling));
    return found;
  }

  site(row: number): CallSite {
    const { program } = this;
    const { tables } = program;
    const { calls, lists, strings } = tables;
    const [written = "", ...names] = listAt(lists, calls.names[row]).map((name) => strings[name]);
    return {
      row,
      caller: this.callerOf(row),
      location: this.locationOf(row),
      written,
      names,
      resolution: RESOLUTIONS[calls.resolution[row]],
      arguments: writtenArguments(tables, row).map(({ node, label, bound }, position) => {
        const text = node === NONE ? "" : program.text(program.stateLocation(node));
        return { node, position, label, text, constant: node === NONE ? undefined : constantOf(program, node), bound };
      }),
      result: calls.result[row],
      targets: this.targetsOf(row, names),
    };
  }

  private within(sites: readonly CallSite[], place: string): CallSite[] {
    if (!/:\d+$/.test(place)) {
      const file = resolveFile(this.program, place);
      return sites.filter(({ location }) => location.file === file);
    }
    const { file, line } = resolveLine(this.program, place);
    const across = sites.filter(({ location }) => location.file === file && holdsLine(location, line));
    const starting = across.filter(({ location }) => location.line === line);
    return starting.length > 0 ? starting : across;
  }

  /** A function that the call only runs on the way, such as a sort key, is not among its names. */
  private targetsOf(row: number, names: readonly string[]): CallTarget[] {
    const { calls, links, functions } = this.program.tables;
    const byCallee = new Map<number, number[]>();
    for (const link of this.linksBySpan.get(calls.span[row]) ?? []) {
      const isOwn = links.caller[link] === this.callerOf(row) && names.includes(functions[links.callee[link]].name);
      if (isOwn) addTo(byCallee, links.callee[link], link);
    }
    return [...byCallee]
      .map(([callee, own]) => ({ callee, own, rank: Math.min(...own.map((link) => links.confidence[link])) }))
      .sort((a, b) => a.rank - b.rank || a.callee - b.callee)
      .map(({ callee, own, rank }) => ({ callee, confidence: CONFIDENCES[rank], links: own }));
  }

  private callerOf(row: number): number {
    const { calls, nodes } = this.program.tables;
    const node = calls.result[row] === NONE ? calls.firstArgument[row] : calls.result[row];
    return node === NONE ? NONE : nodes.function[node];
  }

  private locationOf(row: number): Location {
    return spanLocation(this.program.tables, this.program.tables.calls.span[row]);
  }

  private rowsIn(file: string): number[] {
    return this.program.snapshot.lookup.files(file).flatMap((index) => this.byFile.get(index) ?? []);
  }

  private sites(rows: readonly number[]): CallSite[] {
    return rows.map((row) => this.site(row)).sort((a, b) => byPlace(a.location, b.location) || a.row - b.row);
  }
}

/** How to name one call to `resolve`. */
export function spelling({ written, location }: CallSite): string {
  const name = written.slice(written.lastIndexOf(".") + 1);
  return name ? `${name}@${placeOf(location)}` : placeOf(location);
}

function noCall(problem: string, near: readonly string[]): DtgError {
  const offered = [...new Set(near)].slice(0, 6);
  return new DtgError("no-match", offered.length > 0 ? `${problem}; near matches: ${offered.join(", ")}` : problem);
}
