/** Builds the graph's tables from what linking recorded. */

import { type Diagnostic, NONE, Op } from "../ir/unit.ts";
import type { Linker } from "../link/linker.ts";
import { shortName } from "../link/objects.ts";
import { Sureness } from "../link/record.ts";
import type { Routine } from "../link/routine.ts";
import { analyseMemory } from "../memory/analyse.ts";
import { Trace } from "../memory/trace.ts";
import { addTo } from "../support/groups.ts";
import type { Work } from "../support/work.ts";
import { writeLink } from "./calls.ts";
import { finished } from "./columns.ts";
import { BuildContext } from "./context.ts";
import { diagnosticColumns } from "./diagnostics.ts";
import { Files } from "./files.ts";
import { FunctionWriter } from "./function.ts";
import { writeGaps } from "./gaps.ts";
import { memberColumns } from "./members.ts";
import { objectColumns } from "./objects.ts";
import { SharedNodes } from "./shared.ts";
import { classRows, writeBlocks, writeStatements } from "./structure.ts";
import type { Binding, FunctionRow, GraphTables } from "./tables.ts";
import { IDENTITY } from "./transfer.ts";
import { GraphWriter } from "./writer.ts";

export function* buildTables(linker: Linker, earlier: readonly Diagnostic[]): Work<GraphTables> {
  const memory = yield* analyseMemory(linker);
  const writer = new GraphWriter(linker.diagnostics, linker.steps.count);
  const context = new BuildContext(linker, memory, writer);
  const closures = new Map<Routine, Linker["closuresMade"]>();
  for (const made of linker.closuresMade) addTo(closures, made.site.instance.routine, made);

  const files = new Files(linker);
  const functions: FunctionRow[] = [];
  const ordinals = new Map<string, number>();
  for (const routine of linker.routines) {
    linker.trail?.reachRoutine(routine);
    const { name, instances, body } = routine;
    const file = files.index(body.file, body.unit.language);
    files.reach(file, body.info.span.endLine);
    const effects = memory.effectsOf(routine.id);
    if (!effects) continue;
    const ordinal = ordinals.get(`${file} ${name}`) ?? 0;
    ordinals.set(`${file} ${name}`, ordinal + 1);
    const firstNode = writer.nodes.function.length;
    const own = new FunctionWriter(context, new Trace(linker, routine), effects);
    own.write();
    writeClosures(context, own, closures.get(routine) ?? []);
    writeGaps(context, routine, effects, own.lostWrites);
    const nodeCount = writer.nodes.function.length - firstNode;
    const firstBlock = writer.blocks.function.length;
    writeBlocks(context, routine);
    writeStatements(context, routine);
    const parameters = body.info.parameters.filter(({ kind }) => kind !== "closure").map((parameter) => parameter.name);
    functions.push({
      name,
      file,
      ordinal,
      span: body.info.span,
      summary: body.info.summary,
      firstNode,
      nodeCount,
      instanceCount: instances.length,
      firstBlock,
      blockCount: body.blockCount,
      owner: routine.owners.length > 0 ? context.describer.classRow(routine.owners[0]) : NONE,
      parameters: writer.stringList(parameters),
    });
    yield;
  }
  linker.trail?.reach({});
  const shared = new SharedNodes(context);
  shared.writeFields();
  shared.writeClients();
  yield;
  writer.finishEdges();
  writer.finishGaps();
  return finish(context, files, functions, earlier);
}

/** A closure that is handed on may run at any later time, so what it captures enters it even where no call is seen. */
function writeClosures(context: BuildContext, own: FunctionWriter, made: Linker["closuresMade"]): void {
  const { linker, writer } = context;
  const byInstruction = new Map<number, Linker["closuresMade"]>();
  for (const closure of made) addTo(byInstruction, closure.site.instruction, closure);
  for (const [instruction, closures] of byInstruction) {
    const { site, object } = closures[0];
    const { routine } = object;
    if (isCalledInPlace(site.instance.routine, instruction)) continue;
    const holders = new Map<unknown, number[]>();
    for (const { firstCell, index } of routine.instances) {
      for (const held of linker.solver.objects(firstCell + routine.closureParameter)) addTo(holders, held, index);
    }
    const pairs = closures.flatMap((closure) =>
      (holders.get(closure.object) ?? []).flatMap((index) => [closure.site.instance.index, index]),
    );
    if (pairs.length === 0) continue;
    const link = writeLink(
      context,
      "created",
      Sureness.inferred,
      site.instance.routine,
      routine,
      own.states.span(instruction),
      NONE,
      pairs,
    );
    const style = own.style(instruction, shortName(routine.name), Sureness.inferred, 0, link);
    for (const node of [own.states.first(instruction), ...own.states.since(instruction, instruction)])
      writer.edge(node, context.port(routine, routine.closureParameter), "pass", IDENTITY, style);
  }
  own.drain();
}

const calledValues = new WeakMap<Routine, Set<number>>();

function isCalledInPlace(routine: Routine, closure: number): boolean {
  const { body } = routine;
  let called = calledValues.get(routine);
  if (!called) {
    called = new Set();
    for (let value = 0; value < body.size; value++)
      if (body.op(value) === Op.call) called.add(body.origin(body.operand(value, 0)));
    calledValues.set(routine, called);
  }
  return called.has(closure);
}

function finish(
  context: BuildContext,
  files: Files,
  functions: FunctionRow[],
  earlier: readonly Diagnostic[],
): GraphTables {
  const { linker, writer, describer } = context;
  const units = linker.program.files.map(({ unit }) => unit);
  const spans = files.spans(context);
  const guardTexts = units.flatMap(({ guards }) => guards.map(({ text }) => writer.strings.id(text)));
  const guardParents = units.flatMap((unit) =>
    unit.guards.map(({ parent }) => (parent === NONE ? NONE : context.firstGuard(unit) + parent)),
  );
  const heap = describer.heap();
  const classes = classRows(context, (path) => files.has(path));
  const members = memberColumns(context, new Map([...classes.keys()].map((type, row) => [type, row])));
  return {
    strings: writer.strings.items,
    texts: writer.texts.items,
    lists: writer.lists.view(),
    files: files.rows,
    spans,
    functions,
    blocks: finished(writer.blocks),
    statements: finished(writer.statements),
    classes: [...classes.values()],
    members,
    nodes: finished(writer.nodes),
    edges: finished(writer.edges),
    links: finished(writer.links),
    calls: finished(writer.calls),
    tests: writer.tests.view(),
    guards: { text: Int32Array.from(guardTexts), parent: Int32Array.from(guardParents) },
    descriptions: finished(describer.descriptions),
    objectSets: describer.objectSets.view(),
    objects: objectColumns(context),
    schemas: describer.schemas.items,
    heap,
    keys: linker.keys,
    transfers: linker.transfers.all,
    gaps: finished(writer.gaps),
    bindings: bindingsOf(linker),
    boundaries: linker.boundaries.toSorted((a, b) => (`${a.module} ${a.name}` < `${b.module} ${b.name}` ? -1 : 1)),
    // Gaps refer to the linker's diagnostics by position, so those go first.
    diagnostics: diagnosticColumns([...writer.diagnostics, ...earlier, ...files.diagnostics()], writer.texts),
  };
}

function bindingsOf({ bindings }: Linker): Binding[] {
  const distinct = new Map<string, Binding>();
  for (const {
    module,
    owner,
    name,
    kind,
    routine,
    symbol = routine?.name ?? "",
    location: bound,
    signature = null,
  } of bindings) {
    const location = routine ? { file: routine.body.file, ...routine.body.info.span } : bound;
    const key = `${module} ${owner ?? ""} ${name} ${kind} ${symbol} ${location?.file}`;
    if (location) distinct.set(key, { module, owner, name, kind, symbol, location, signature });
  }
  return [...distinct.keys()].sort().map((key) => distinct.get(key) as Binding);
}
