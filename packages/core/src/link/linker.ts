/**
 * The linker: one points-to analysis for all languages, which finds the call graph as it goes.
 *
 * Vocabulary. A *routine* is a function of the program; an *instance* is a routine as analysed in one context; a *site*
 * is one instruction of one instance. A language's rules watch the operands of each site and answer each object that
 * arrives with primitive *steps* and with *links* to other instances. In
 *
 *     box.put(x)
 *
 * the rules watch `box`. When an instance of `Box` arrives they link the site to an instance of `Box.put`; when a list
 * arrives they apply the model of `list.put`, if there is one, as steps.
 *
 * Some answers cannot be taken back (a class's bases, giving up on a receiver), so work runs in phases, each only when
 * all earlier ones have nothing left to do.
 */

import type { LinkBridge } from "../bridge.ts";
import type { Frontend, Program } from "../frontend.ts";
import type { LinkKind } from "../graph/tables.ts";
import { Transfers } from "../graph/transfer.ts";
import { type Constant, type Diagnostic, NONE, type Unit, type Value } from "../ir/unit.ts";
import { type SetLimits, setLimitsFor } from "../limits.ts";
import { ModelLibrary } from "../models/library.ts";
import type { ModelSet } from "../models/model.ts";
import { Column } from "../support/column.ts";
import { memo } from "../support/groups.ts";
import { StringTable } from "../support/interner.ts";
import { PlacedTable } from "../support/placed-table.ts";
import { TupleTable } from "../support/tuple-table.ts";
import type { Work } from "../support/work.ts";
import { activate, declareTypes, open } from "./activate.ts";
import { Census } from "./census.ts";
import { CheckedSite } from "./checked-site.ts";
import { Overrides } from "./classes.ts";
import { ContextPolicy } from "./contexts.ts";
import { Heap } from "./heap.ts";
import { type Key, Keys } from "./keys.ts";
import {
  type ClassObject,
  type DataObject,
  type FunctionObject,
  type HeapObject,
  shortName,
  typeOf,
} from "./objects.ts";
import { findLiveness } from "./reachability.ts";
import { type BindingRow, type BoundaryRow, CallOutcomes, type Link, type Sureness } from "./record.ts";
import { repeatMissed } from "./repeats.ts";
import { type Instance, Routine, type Slot } from "./routine.ts";
import type { LinkRules } from "./rules.ts";
import { Site } from "./site.ts";
import type { Solver } from "./solver.ts";
import { StepRecorder, type Steps } from "./steps.ts";
import type { Trail } from "./trail.ts";

export const Phase = {
  /** Work that only needs what is in flight to have arrived. */
  settled: 0,
  /** Work that was waiting for something that has not come. */
  stalled: 1,
  /** Work that needs the classes of the top-level code. */
  hierarchy: 2,
  /** Opening functions to outside callers. */
  open: 3,
  /** After everything else, watchers included. It may record steps but must not add objects. */
  final: 4,
} as const;
export type Phase = (typeof Phase)[keyof typeof Phase];

/** The channel of calls through values that have lost track of which functions they are. */
export const lostFunctions = (language: string): string => `* ${language}`;

/** What most links join. It is shared, and so never changed. */
const FIRST_INSTANCES = [0, 0];
const STEPS_PER_PAUSE = 32;
/** More than most programs need. */
const CELLS_PER_INSTRUCTION = 4;

export class Linker {
  readonly keys = new Keys();
  readonly transfers = new Transfers();
  readonly heap: Heap;
  readonly solver: Solver;
  readonly overrides = new Overrides();
  readonly census: Census;
  /** @internal */
  readonly policy: ContextPolicy;
  /** @internal The class of its sites. */
  readonly Site: typeof Site;
  readonly routines: Routine[] = [];
  /** The classes that the project defines. */
  readonly classes: ClassObject[] = [];
  /** @internal The rules of each file. */
  readonly fileRules: LinkRules[];
  readonly lengthKey = this.keys.internal("length");
  /** Where a bound method keeps its receiver. */
  readonly receiverKey = this.keys.internal("self");

  /** Whether the top-level code has been linked, and with it all but local classes. */
  hierarchyKnown = false;

  // The record.
  /** @internal */
  readonly recorder: StepRecorder;
  private sortedSteps?: Steps;
  /** For each routine, the calls that it makes. */
  readonly links: Link[][];
  /** @internal */
  readonly outcomes: CallOutcomes;
  /** @internal */
  readonly sharedFields: { readonly owner: HeapObject; readonly key: Key }[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** For the diagnostics of gaps whose far side is known, their channel. */
  readonly gapChannels = new Map<number, string>();
  /** @internal Functions that may be called where no link says so, each with a diagnostic for every channel by which it may be. */
  readonly unseenCallees = new Map<Routine, number[]>();
  /** @internal */
  readonly closuresMade: { readonly site: Site; readonly object: FunctionObject }[] = [];

  readonly bindings: BindingRow[] = [];
  readonly boundaries: BoundaryRow[] = [];

  // Memory for sites.
  /** @internal */
  readonly visited: PlacedTable;
  /** @internal */
  readonly gathered: PlacedTable;
  /** @internal */
  readonly gatheredCells = new Column();
  /** @internal */
  readonly allocations: PlacedTable;
  /** @internal */
  readonly origins: PlacedTable;
  /** @internal By origin: a routine, then its instruction. */
  readonly allocationSites = new Column();
  /** @internal */
  readonly allocated: DataObject[] = [];

  private readonly tags = new StringTable();
  private readonly scopes = new TupleTable(2);
  private readonly temporaries: PlacedTable;
  private readonly temporarySlots = new Column();
  private readonly sharedFieldIds = new TupleTable(2);
  private readonly gapIds = new TupleTable(3);
  private readonly gapDiagnostics = new Column();
  private readonly linkIds: PlacedTable;
  private readonly allLinks: Link[] = [];
  private readonly linkedPairs = new TupleTable(3);
  private readonly choices: PlacedTable;
  private readonly chosen: Instance[] = [];
  private readonly closureInstances = new Map<FunctionObject, Instance>();
  private readonly constantInstances = new Map<string, Instance>();
  private readonly firstRoutine = new Map<Unit, number>();
  private readonly libraries = new Map<string, ModelLibrary>();
  private readonly rulesByLanguage = new Map<string, LinkRules>();
  private includedFiles?: ReadonlySet<string>;
  private readonly bridges: readonly LinkBridge[];
  private inactive: Instance[] = [];
  private batch: Instance[] = [];
  private readonly tasks = Object.values(Phase).map(() => ({ list: [] as ((() => void) | undefined)[], next: 0 }));
  private readonly instances: Instance[] = [];
  private readonly limits: SetLimits;

  /** @internal */
  constructor(
    readonly program: Program,
    frontends: readonly Frontend[],
    givenModels: readonly ModelSet[],
    bridges: readonly LinkBridge[],
    limits: Partial<SetLimits> = {},
    readonly trail?: Trail,
    /** As in `AnalysisInput`. */
    readonly missing?: ReadonlyMap<string, string>,
    hasPlugIns = false,
  ) {
    this.Site = hasPlugIns ? CheckedSite : Site;
    const languages = new Set(program.files.map(({ unit }) => unit.language));
    this.bridges = bridges.filter((bridge) => languages.has(bridge.languages[bridge.languages.length - 1]));
    const extraModels = [...this.bridges.flatMap(({ models = [] }) => models), ...givenModels];
    this.census = new Census(program);
    const { instructionCount } = this.census;
    this.recorder = new StepRecorder(instructionCount);
    this.outcomes = new CallOutcomes(instructionCount);
    const bySite = (width: number) =>
      new PlacedTable(width, instructionCount * CELLS_PER_INSTRUCTION, instructionCount);
    [this.visited, this.gathered, this.allocations, this.choices] = [bySite(3), bySite(3), bySite(3), bySite(3)];
    this.origins = new PlacedTable(3, instructionCount);
    this.temporaries = new PlacedTable(1, instructionCount);
    this.linkIds = new PlacedTable(4, instructionCount);
    this.limits = { ...setLimitsFor(instructionCount), ...limits };
    this.heap = new Heap(this.keys, this.limits);
    this.heap.solver.reserve(instructionCount * CELLS_PER_INSTRUCTION);
    this.solver = this.heap.solver;
    this.policy = new ContextPolicy(this.census.instructionCount);
    const { rulesByLanguage } = this;
    for (const frontend of frontends) {
      trail?.reach({ language: frontend.name });
      const sets = [frontend.models, ...extraModels.filter(({ language }) => language === frontend.name)];
      const library = new ModelLibrary(this.heap, sets);
      this.libraries.set(frontend.name, library);
      const rules = frontend.rules(this);
      library.checkIntrinsics(rules.intrinsics);
      rulesByLanguage.set(frontend.name, rules);
    }
    let place = 0;
    this.fileRules = program.files.map(({ unit }, file) => {
      const rules = rulesByLanguage.get(unit.language) as LinkRules;
      trail?.reach({ language: unit.language, location: { file: unit.file, ...unit.functions[0].span } });
      const module = rules.moduleName(unit);
      this.firstRoutine.set(unit, this.routines.length);
      unit.functions.forEach(({ name, instructionCount: size }, index) => {
        const qualified = module && name ? `${module}.${name}` : module || name;
        this.routines.push(new Routine(this.routines.length, file, place, unit, index, qualified, rules));
        place += size;
      });
      return rules;
    });
    this.links = this.routines.map(() => []);
  }

  /** @internal */
  *run(): Work<void> {
    const { trail } = this;
    for (const bridge of this.bridges) {
      trail?.reach({ bridge: bridge.name });
      bridge.connect(this);
    }
    const distinct = this.routines.filter((routine) => {
      trail?.reachRoutine(routine);
      return !routine.rules.isRedundant?.(routine);
    });
    const own = distinct.filter(({ file }) => this.program.files[file].library === undefined);
    for (const routine of distinct) if (routine.body.index === 0) this.sharedInstance(routine);
    this.later(Phase.hierarchy, () => {
      this.hierarchyKnown = true;
    });
    const callable = own.filter(({ body }) => body.index > 0);
    // One at a time, so that a value that is bound to be widened is so before most of its readers exist.
    for (const routine of callable) {
      trail?.reachRoutine(routine);
      this.later(Phase.open, () => routine.rules.isPublic(routine) && open(this, routine));
    }
    // A function that nothing names is an entry point. One that is named is first given the chance to be called.
    const isNamed = (routine: Routine): boolean => this.census.uses(shortName(routine.name)) > 0;
    for (const routine of [...callable.filter((other) => !isNamed(other)), ...callable.filter(isNamed)]) {
      trail?.reachRoutine(routine);
      this.later(Phase.open, () => {
        if (routine.instances.length === 0) open(this, routine);
      });
    }
    trail?.reach({});
    for (let steps = 1; this.advance(); steps++) if (steps % STEPS_PER_PAUSE === 0) yield;
    while (this.runTask(Phase.final));
    this.heap.finish();
    const { visited, gathered, allocations, origins, scopes, temporaries, linkIds, linkedPairs, choices } = this;
    for (const table of [visited, gathered, allocations, origins, scopes, temporaries, linkIds, linkedPairs, choices])
      table.clear();
    for (const list of [this.allLinks, this.chosen, this.allocated]) list.length = 0;
    for (const [language, rules] of this.rulesByLanguage) {
      trail?.reach({ language });
      rules.finish?.();
    }
    trail?.reach({});
  }

  /** @internal Only for a program that has been linked. */
  get steps(): Steps {
    this.sortedSteps ??= this.recorder.finish(this.routines);
    return this.sortedSteps;
  }

  later(phase: Phase, task: () => void): void {
    this.tasks[phase].list.push(this.trail?.carried(task) ?? task);
  }

  /** Whether a unit's file is also part of a unit that no other includes. */
  isIncluded(unit: Unit): boolean {
    if (!this.includedFiles) {
      const units = this.program.files.map((file) => file.unit);
      const byOthers = (some: readonly Unit[]): Set<string> =>
        new Set(some.flatMap(({ file, included = [] }) => included.filter((path) => path !== file)));
      const byAny = byOthers(units);
      this.includedFiles = byOthers(units.filter(({ file }) => !byAny.has(file)));
    }
    return this.includedFiles.has(unit.file);
  }

  /** The rules of the language that an object belongs to. */
  rulesFor(object: HeapObject): LinkRules {
    const type = object.kind === "class" ? object : typeOf(object);
    const unit = object.kind === "module" ? object.unit : type?.definition?.unit;
    if (object.kind === "function") return object.routine.rules;
    if (unit) return this.routineOf(unit, 0).rules;
    if (type)
      for (const language of this.libraries.keys()) if (this.models(language).owns(type)) return this.rulesOf(language);
    return this.fileRules[0];
  }

  rulesOf(language: string): LinkRules {
    return this.rulesByLanguage.get(language) as LinkRules;
  }

  models(language: string): ModelLibrary {
    return this.libraries.get(language) as ModelLibrary;
  }

  routineOf(unit: Unit, index: number): Routine {
    return this.routines[(this.firstRoutine.get(unit) as number) + index];
  }

  /** @internal */
  instantiate(routine: Routine, caller?: Instance, fixed: readonly (Constant | undefined)[] = []): Instance {
    const instance: Instance = {
      id: this.instances.length,
      routine,
      index: routine.instances.length,
      firstCell: this.solver.newCells(routine.body.size + 1),
      temporaryCells: undefined,
      caller,
      depth: caller ? caller.depth + 1 : 0,
      setsUp: caller ? caller.setsUp : routine.body.index === 0,
      isVariant: false,
      liveness: fixed.some(Boolean) ? findLiveness(routine.body, routine.rules, fixed) : undefined,
    };
    routine.instances.push(instance);
    this.instances.push(instance);
    declareTypes(this, instance);
    this.inactive.push(instance);
    return instance;
  }

  sharedInstance(routine: Routine): Instance {
    routine.shared ??= this.instantiate(routine);
    return routine.shared;
  }

  /**
   * A new instance for one use of a function, if there is room for another. In a variant, the calls whose arguments pick
   * what they do get instances of their own too.
   */
  ownInstance(routine: Routine, isVariant: boolean): Instance | undefined {
    return this.policy.grantsClosure(routine) ? Object.assign(this.instantiate(routine), { isVariant }) : undefined;
  }

  siteAt(instance: Instance, instruction: Value): Site {
    return new this.Site(this, instance, instruction);
  }

  /** @internal */
  closureInstance(closure: FunctionObject): Instance {
    const { routine } = closure;
    return memo(this.closureInstances, closure, () =>
      routine.objects.length > 1 && this.policy.grantsClosure(routine)
        ? this.instantiate(routine)
        : this.sharedInstance(routine),
    );
  }

  /** @internal The instance for all the calls that pass these constants. */
  instanceWith(routine: Routine, constants: readonly (Constant | undefined)[]): Instance {
    return memo(this.constantInstances, JSON.stringify([routine.id, constants]), () =>
      constants.some(Boolean) && this.policy.grantsClosure(routine)
        ? this.instantiate(routine, undefined, constants)
        : this.sharedInstance(routine),
    );
  }

  /** @internal The instance that a site enters for a target, chosen the first time. */
  instanceFor(site: Site, target: number, shape: number, choose: () => Instance): Instance {
    const id = this.choices.id(site.cell, site.scope, target, shape);
    this.chosen[id] ??= choose();
    return this.chosen[id];
  }

  /** @internal */
  link(site: Site, target: Instance, kind: LinkKind, bindings: Slot[], constructs: boolean, result: Slot): void {
    const { instance: caller, instruction, sureness } = site;
    const callee = target.routine.id;
    const id = this.linkIds.id(
      caller.routine.firstPlace + instruction,
      site.scope,
      callee,
      bindings[0] ?? NONE,
      bindings.at(-1) ?? NONE,
    );
    if (this.linkIds.added) {
      const link = {
        kind,
        instruction,
        callee,
        sureness,
        bindings,
        constructs,
        result,
        instances: caller.index + target.index === 0 ? FIRST_INSTANCES : [caller.index, target.index],
      };
      this.allLinks.push(link);
      this.links[caller.routine.id].push(link);
      return;
    }
    const link = this.allLinks[id];
    link.sureness = Math.min(link.sureness, sureness) as Sureness;
    const isFirst = link.instances[0] === caller.index && link.instances[1] === target.index;
    if (isFirst || !this.linkedPairs.add(id, caller.index, target.index)) return;
    if (link.instances === FIRST_INSTANCES) link.instances = [0, 0];
    link.instances.push(caller.index, target.index);
  }

  /** @internal */
  scope(parent: number, tag: string): number {
    return this.scopes.id(parent, this.tags.id(tag)) + 1;
  }

  /** @internal */
  temporary(routine: Routine, instruction: Value, scope: number, label: string): Slot {
    const id = this.temporaries.id(routine.firstPlace + instruction, scope);
    if (this.temporaries.added) {
      this.temporarySlots.push(routine.firstTemporary + routine.temporaries.push({ instruction, label }) - 1);
    }
    return this.temporarySlots.get(id);
  }

  /** @internal */
  sharedField(owner: HeapObject, key: Key): number {
    const id = this.sharedFieldIds.id(owner.id, key);
    if (this.sharedFieldIds.added) this.sharedFields.push({ owner, key });
    return id;
  }

  /** @internal The key under which a concurrent object shares a part. All its elements are one. */
  contentKey(key: Key): Key {
    return this.keys.overlap(key, this.keys.anyElement) ? this.keys.anyElement : key;
  }

  /** @internal The one diagnostic of this reason for a site's instruction. */
  gapAt(site: Site, reason: string, message: string, channel?: string): number {
    const id = this.gapIds.id(site.instance.routine.id, site.instruction, this.tags.id(reason));
    if (this.gapIds.added) {
      this.gapDiagnostics.push(
        this.diagnostics.push({ severity: "info", reason, message, location: site.location }) - 1,
      );
    }
    if (channel !== undefined) this.gapChannels.set(this.gapDiagnostics.get(id), channel);
    return this.gapDiagnostics.get(id);
  }

  mayBeCalledUnseen(routine: Routine, diagnostic: number): void {
    const known = memo(this.unseenCallees, routine, () => []);
    const channel = this.gapChannels.get(diagnostic);
    if (!known.some((other) => this.gapChannels.get(other) === channel)) known.push(diagnostic);
  }

  /** Does the next piece of work. New instances are set up in batches, between which all that is in flight arrives. */
  private advance(): boolean {
    const instance = this.batch.pop();
    if (instance) activate(this, instance);
    else if (repeatMissed(this, this.instances) || this.solver.propagate()) return true;
    else if (this.inactive.length > 0) [this.batch, this.inactive] = [this.inactive.reverse(), this.batch];
    else return this.runTask(Phase.open) || this.solver.starveNext();
    return true;
  }

  /** Runs the oldest task of the earliest phase that has one, up to `last`. */
  private runTask(last: Phase): boolean {
    for (let phase = 0; phase <= last; phase++) {
      const queue = this.tasks[phase];
      const task = queue.list[queue.next];
      if (!task) continue;
      if (phase === Phase.open && this.limits.releasesWatchers) this.solver.releaseWatchers();
      queue.list[queue.next++] = undefined;
      task();
      return true;
    }
    return false;
  }
}
