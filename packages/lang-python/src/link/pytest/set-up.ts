/** Runs the fixtures that one test needs, each once, as pytest does before it calls the test. */
import { type Instance, invoke, memo, NONE, Op, type Ref, type Routine, type Site } from "@dtg/core/kit";
import { Allocation, InternalSlot } from "../../vocabulary.ts";
import type { Fixture } from "./declarations.ts";
import type { Marked } from "./marks.ts";
import type { Requests } from "./requests.ts";
import type { Column } from "./rows.ts";
import type { Scope } from "./scopes.ts";

export const REQUEST = "request";

/** The parameters that pytest fills, by position: those without a default, other than a method's receiver. */
export function requestedBy({ body: { info } }: Routine): [position: number, name: string][] {
  return info.parameters.flatMap(({ kind, name, hasDefault }, position): [number, string][] =>
    (kind === "either" || kind === "keyword") && !hasDefault && !(position === 0 && info.receiver)
      ? [[position, name]]
      : [],
  );
}

export class SetUp {
  private readonly values = new Map<Fixture | Column, Ref>();
  /** The fixtures that are waiting for their arguments. */
  private readonly waiting = new Set<Fixture>();

  constructor(
    private readonly requests: Requests,
    private readonly site: Site,
    readonly scope: Scope,
    readonly marked: Marked,
    /** The instance of the test's class. */
    private readonly self?: Ref,
  ) {}

  /** What a parameter of this name receives, unless that comes from outside the project. */
  value(name: string, asker?: Fixture): Ref | undefined {
    if (name === REQUEST) return this.request(undefined, undefined).value;
    const column = this.marked.direct.get(name);
    if (column) return this.read(column, name);
    // A fixture that asks for its own name gets the one that it overrides.
    const candidates = this.scope.fixtures.get(name) ?? [];
    const fixture = candidates.slice(asker ? candidates.indexOf(asker) + 1 : 0).find((one) => !this.waiting.has(one));
    return fixture && memo(this.values, fixture, () => this.run(fixture, name));
  }

  private read(column: Column, name: string): Ref {
    return memo(this.values, column, () => {
      const value = this.site.sub(`column ${column.holder.id}`).temporary(name);
      this.site.readShared(column.holder, column.key, value);
      return value;
    });
  }

  private request(fixture: Fixture | undefined, column: Column | undefined) {
    const { keys } = this.site.linker;
    const site = this.site.sub(`request of ${fixture?.callee.id}`);
    const { object, instance, usesTest } = this.requests.get(
      this,
      fixture?.callee.routine ?? this.site.instance.routine,
      column,
    );
    const value = site.temporary(REQUEST);
    site.add(value, object);
    if (column) site.store(value, keys.member("param"), this.read(column, "param"), object);
    if (usesTest && this.self) site.store(value, keys.member("instance"), this.self, object);
    return { value, instance };
  }

  private run(fixture: Fixture, name: string): Ref {
    const { callee } = fixture;
    const { routine } = callee;
    const { linker } = this.site;
    const site = this.site.sub(`fixture ${routine.id}`);
    let instance: Instance | undefined;
    this.waiting.add(fixture);
    const keywords = requestedBy(routine).flatMap(([, parameter]): [string, Ref][] => {
      if (parameter !== REQUEST) return [[parameter, this.value(parameter, fixture) ?? site.unknown]];
      const request = this.request(fixture, this.marked.indirect.get(name) ?? this.paramsFor(fixture, name));
      instance = request.instance;
      return [[parameter, request.value]];
    });
    this.waiting.delete(fixture);

    const { receiver: takes } = routine.body.info;
    const receiver = takes && ((takes === "instance" && this.self) || site.unknown);
    const wrapping = wrappingOf(site, routine);
    const value = site.temporary(name);
    const result = wrapping === NONE ? value : site.sub("pending").temporary(name);
    const args = { receiver, positional: [], keywords };
    invoke(site, { callee, args, result, kind: "handed", instance: instance ?? linker.sharedInstance(routine) });
    if (wrapping !== NONE) linker.solver.watch(result.cell, (object) => site.load(result, wrapping, value, object));
    return value;
  }

  /** A fixture with no `params=` has those of the one that it overrides and asks for. */
  private paramsFor(fixture: Fixture, name: string): Column | undefined {
    const candidates = this.scope.fixtures.get(name) ?? [];
    const asksForNext = requestedBy(fixture.callee.routine).some(([, parameter]) => parameter === name);
    const next = asksForNext ? candidates[candidates.indexOf(fixture) + 1] : undefined;
    return this.requests.marks.paramsOf(fixture) ?? (next && this.paramsFor(next, name));
  }
}

/** The key under which a call's result holds the fixture's value, or `NONE` if it is the value. */
function wrappingOf({ linker: { keys } }: Site, { body }: Routine): number {
  for (let value = 0; value < body.size; value++) {
    // A generator expression allocates one too, but does not span the function.
    if (body.op(value) !== Op.allocate || body.span(value).line !== body.info.span.line) continue;
    if (body.span(value).column !== body.info.span.column) continue;
    if (body.text(value) === Allocation.generator) return keys.anyElement;
    if (body.text(value) === Allocation.coroutine) return keys.internal(InternalSlot.result);
  }
  return NONE;
}
