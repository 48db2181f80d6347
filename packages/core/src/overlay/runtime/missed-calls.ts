/** Makes links and edges of the calls that tests made and the static graph lacks. */
import { lastSegment, spanAt } from "../../api/places.ts";
import { CONFIDENCES, type Confidence, LINK_KINDS, RESOLUTIONS } from "../../graph/tables.ts";
import { IDENTITY } from "../../graph/transfer.ts";
import { NONE, Op, type Value } from "../../ir/unit.ts";
import { memo } from "../../support/groups.ts";
import { listAt } from "../../support/lists.ts";
import type { CodeIndex } from "../code-index.ts";
import type { Extension } from "../extension.ts";
import type { ObservedSite } from "../run.ts";
import { endsWith, innermost, overlaps } from "../spans.ts";
import { Aftermath } from "./aftermath.ts";
import { CallSites } from "./call-sites.ts";
import { Exit, type FunctionStates } from "./function-states.ts";
import type { CallConventions, TracedCode } from "./language.ts";
import { type Callee, type Plan, Planner } from "./plans.ts";
import { Wiring } from "./wiring.ts";

/** A run does not say which instances took part, so each is paired with each. Past this many, the callee's first will do. */
const MOST_PAIRS = 256;
const CALL = LINK_KINDS.indexOf("call");

export class MissedCalls {
  private readonly wiring: Wiring;
  private readonly aftermath: Aftermath;
  private readonly sites: CallSites;
  private readonly conventions: CallConventions;
  private readonly made = new Map<string, number>();
  private calledNatively?: ReadonlySet<number>;

  constructor(
    private readonly extension: Extension,
    private readonly index: CodeIndex,
    code: TracedCode,
  ) {
    this.conventions = code.conventions;
    this.wiring = new Wiring(extension, code);
    this.aftermath = new Aftermath(this.wiring);
    this.sites = new CallSites(index, code.conventions);
  }

  /** The links of a call that was seen, which are added if the graph has none. */
  linksOf(caller: number, site: ObservedSite | null, callee: number, isIndirect: boolean): number[] {
    const { tables } = this.index;
    const known = this.index.linksAt(caller, site, callee);
    if (!site) return known;
    const isHere = (link: number): boolean => {
      const span = spanAt(tables, tables.links.span[link]);
      return site.column === undefined ? overlaps(span, site) : endsWith(span, site);
    };
    // A function that was handed over elsewhere gets its arguments here, which the link from there does not pass.
    if (known.some((link) => tables.links.kind[link] === CALL || isHere(link))) return known;
    const entersNative = this.index
      .linksFrom(caller)
      .some((link) => this.isNative(tables.links.callee[link]) && isHere(link));
    if (entersNative && this.isCalledNatively(callee)) return known;
    const deferred = this.deferredLinks(caller, site, callee);
    return deferred.length > 0 ? [...known, ...deferred] : [...known, ...this.add(caller, site, callee, isIndirect)];
  }

  /** `seen` are all the links that tests took, along which a new change or exception goes on to the callers. */
  finish(seen: Iterable<number>): void {
    this.aftermath.finish(seen);
  }

  /** A model makes a call where it is given the function, as in `map(f, xs)`, but it happens where the result is used. */
  private deferredLinks(caller: number, site: ObservedSite, callee: number): number[] {
    const { index } = this;
    const { links, calls, lists, strings, functions } = index.tables;
    if (index.callsAt(caller, site).some((call) => RESOLUTIONS[calls.resolution[call]] !== "modelled")) return [];
    const isOnTheWay = (link: number): boolean =>
      index
        .callsAt(caller, spanAt(index.tables, links.span[link]))
        .some((call) => !listAt(lists, calls.names[call]).some((name) => strings[name] === functions[callee].name));
    return [...index.linksFrom(caller)].filter((link) => links.callee[link] === callee && isOnTheWay(link));
  }

  private isNative(row: number): boolean {
    const { files, functions } = this.index.tables;
    return files[functions[row].file].language !== this.conventions.language;
  }

  /** A tracer takes a callback from native code for a call by whoever called that code. */
  private isCalledNatively(callee: number): boolean {
    const { links } = this.index.tables;
    this.calledNatively ??= new Set(
      links.callee.filter((_, link) => links.caller[link] !== NONE && this.isNative(links.caller[link])),
    );
    return this.calledNatively.has(callee);
  }

  private add(from: number, site: ObservedSite, row: number, isIndirect: boolean): number[] {
    const [caller, target] = [this.wiring.statesOf(from), this.wiring.statesOf(row)];
    const name = lastSegment(this.index.tables.functions[row].name);
    const plans =
      caller?.isPlaced && target
        ? this.plans(caller, site, { row, name, info: target.body.info, isNative: this.isNative(row) }, isIndirect)
        : [];
    if (!caller || !target || plans.length === 0) return this.bare(from, site, row);
    return plans.map(([instruction, plan]) =>
      memo(this.made, `${from} ${instruction} ${row} ${plan.confidence}`, () =>
        this.connect(caller, instruction, target, plan),
      ),
    );
  }

  private plans(caller: FunctionStates, site: ObservedSite, callee: Callee, isIndirect: boolean): [Value, Plan][] {
    const { body } = caller;
    const groups = this.sites.candidates(caller, site, callee.name);
    const planner = (at: Value) => new Planner(this.extension, this.conventions, caller, at, callee);
    const fitting = (at: Value): Plan | undefined => {
      if (body.op(at) !== Op.call) return planner(at).implicit();
      const isModelled = this.sites.resolutionOf(caller, at) === "modelled";
      const isFinding =
        site.column === undefined
          ? !isModelled && this.conventions.memberFinders.includes(callee.name)
          : !endsWith(body.span(at), site);
      if (isFinding) return planner(at).finding();
      // What `map` or `sorted` calls gets parts of their arguments, though the arguments themselves might fit.
      const isCallback = isModelled && !callee.isNative && !this.conventions.isSpecial(callee.name);
      return isCallback ? undefined : planner(at).direct(isIndirect || isModelled);
    };
    for (const planOf of [fitting, (at: Value) => (body.op(at) === Op.call ? planner(at).guess() : undefined)]) {
      for (const group of groups) {
        const plans = group.flatMap((at): [Value, Plan][] => {
          const plan = planOf(at);
          return plan ? [[at, plan]] : [];
        });
        const places = new Set(plans.map(([at]) => JSON.stringify(body.span(at))));
        if (places.size === 1) return plans;
        if (places.size > 1) return plans.map(([at, plan]) => [at, { ...plan, confidence: "guessed" }]);
      }
    }
    return [];
  }

  /** A call that no instruction explains, such as that of a finaliser, is listed at its statement and passes nothing. */
  private bare(caller: number, site: ObservedSite, callee: number): number[] {
    const { tables } = this.index;
    const { firstNode, nodeCount } = tables.functions[caller];
    const statements = Array.from(this.index.statementsOf(caller), (row) => tables.statements.span[row]);
    const spans =
      statements.length > 0 ? statements : [...tables.nodes.span.subarray(firstNode, firstNode + nodeCount)];
    const around = spans.filter((span) => span !== NONE && overlaps(spanAt(tables, span), { line: site.line }));
    const span = innermost(around, (one) => spanAt(tables, one));
    if (span === undefined) return [];
    return [memo(this.made, `${caller} at ${span} ${callee}`, () => this.link(caller, callee, span, NONE, "exact"))];
  }

  private link(caller: number, callee: number, span: number, result: number, confidence: Confidence): number {
    const { extension } = this;
    const [callers, callees] = [caller, callee].map((row) => extension.tables.functions[row].instanceCount);
    const pairs: number[] = [];
    for (let from = 0; from < callers; from++)
      for (let to = 0; to < (callers * callees > MOST_PAIRS ? 1 : callees); to++) pairs.push(from, to);
    const row = { kind: CALL, confidence: CONFIDENCES.indexOf(confidence), caller, callee, span, result };
    return extension.links.add({ ...row, instances: extension.list(pairs), receiver: NONE, owner: NONE });
  }

  private connect(caller: FunctionStates, instruction: Value, callee: FunctionStates, plan: Plan): number {
    const { wiring, extension } = this;
    const value = caller.find("value", instruction);
    const span = caller.spanOf(instruction);
    const link = this.link(caller.row, callee.row, span, plan.result === "returned" ? value : NONE, plan.confidence);
    const style = {
      label: extension.string(lastSegment(extension.tables.functions[callee.row].name)),
      span,
      guard: caller.guardOf(instruction),
      confidence: CONFIDENCES.indexOf(plan.confidence),
      link,
    };
    const packs = new Map<number, number>();
    for (const { given, parameter, transfer } of plan.passings) {
      const to = callee.find("value", parameter);
      const isPlain = extension.transfers.id(transfer) === IDENTITY;
      const op = transfer.derive ? "compute" : transfer.push ? "store" : transfer.pop ? "load" : "spread";
      for (const node of given.nodes) {
        // A search takes what is passed for the parameter itself, so taking apart and packing are steps before.
        const name = `<${callee.body.info.parameters[parameter].name.replace(/[<>]/g, "")}>`;
        const passed = isPlain ? node : memo(packs, parameter, () => caller.addStep(instruction, name));
        wiring.edge(node, passed, op, transfer, { ...style, link: NONE });
        wiring.edge(passed, to, "pass", {}, style);
      }
    }
    if (plan.result === "returned" || plan.result === "derived")
      wiring.edge(callee.find("exit", Exit.result), value, "return", { derive: plan.result === "derived" }, style);
    const { passings, result } = plan;
    this.aftermath.add({ caller, instruction, callee, style, passings, constructs: result === "constructs" });
    return link;
  }
}
