/** The rows that give a graph its frame: the blocks and statements of each function, and the classes. */
import { spanAt } from "../ir/body.ts";
import {
  type ClassInfo,
  type Location,
  NONE,
  Op,
  type Span,
  STATEMENT_WIDTH,
  StatementColumn,
  type Unit,
} from "../ir/unit.ts";
import type { ClassObject } from "../link/objects.ts";
import type { Routine } from "../link/routine.ts";
import type { BuildContext } from "./context.ts";
import { BLOCK_EXITS, type ClassRow } from "./tables.ts";

export function writeBlocks(context: BuildContext, routine: Routine): void {
  const { blocks, lists } = context.writer;
  const { body } = routine;
  const firstSpan = context.firstSpan(body.unit);
  const inGraph = (row: number): number => (row === NONE ? NONE : firstSpan + row);
  for (let block = 0; block < body.blockCount; block++) {
    const [start, end] = [body.blockStart(block), body.blockEnd(block)];
    const test = body.test(block) === NONE ? NONE : body.testSpanRow(block);
    const [first, last] = extentOf(routine, block, test);
    const closing = end > start ? body.op(end - 1) : undefined;
    blocks.function.push(context.functionIds[routine.id]);
    blocks.firstInstruction.push(start);
    blocks.first.push(inGraph(first));
    blocks.last.push(inGraph(last));
    blocks.test.push(inGraph(test));
    blocks.guard.push(body.guard(block) === NONE ? NONE : context.firstGuard(body.unit) + body.guard(block));
    blocks.handler.push(body.catcher(block) === NONE ? NONE : body.blockOf(body.catcher(block)));
    blocks.exit.push(BLOCK_EXITS.indexOf(closing === Op.return ? "return" : closing === Op.throw ? "throw" : "none"));
    for (let position = 0; position < body.successorCount(block); position++)
      lists.push(body.successor(block, position));
    blocks.successors.push(lists.close());
  }
}

export function writeStatements(context: BuildContext, { id, body: { unit, info } }: Routine): void {
  const { statements } = context.writer;
  const firstSpan = context.firstSpan(unit);
  for (let row = info.firstStatement; row < info.firstStatement + info.statementCount; row++) {
    const at = row * STATEMENT_WIDTH;
    const cause = unit.statements[at + StatementColumn.cause];
    statements.function.push(context.functionIds[id]);
    statements.kind.push(unit.statements[at + StatementColumn.kind]);
    statements.span.push(firstSpan + unit.statements[at + StatementColumn.span]);
    statements.block.push(unit.statements[at + StatementColumn.block]);
    statements.reason.push(unit.statements[at + StatementColumn.reason]);
    statements.cause.push(cause === NONE ? NONE : firstSpan + cause);
  }
}

/** The rows of the spans that start first and end last. A phi is written nowhere. */
function extentOf({ body }: Routine, block: number, test: number): [first: number, last: number] {
  const { unit } = body;
  let [first, last] = [test, test];
  for (let value = body.blockStart(block); value < body.blockEnd(block); value++) {
    const row = body.spanRow(value);
    if (body.op(value) === Op.phi || (first !== NONE && unit.origins?.file[row] !== unit.origins?.file[first]))
      continue;
    if (first === NONE || startsBefore(spanAt(unit, row), spanAt(unit, first))) first = row;
    if (last === NONE || endsBefore(spanAt(unit, last), spanAt(unit, row))) last = row;
  }
  return [first, last];
}

const startsBefore = (a: Span, b: Span): boolean => (a.line - b.line || a.column - b.column) < 0;
const endsBefore = (a: Span, b: Span): boolean => (a.endLine - b.endLine || a.endColumn - b.endColumn) < 0;

/** The linker's classes, in their order, and then the records of languages that have static types. */
export function classRows(
  { linker, describer }: BuildContext,
  hasFile: (path: string) => boolean,
): Map<ClassObject, ClassRow> {
  const records = new Map<ClassObject, ClassObject | undefined>();
  linker.program.files.forEach(({ unit }, file) => {
    const rules = linker.fileRules[file];
    unit.classes.forEach((info, index) => {
      const isDefined = info.fields.length > 0 && hasFile(info.file ?? unit.file);
      const type = isDefined && rules.recordClass?.(unit, index);
      if (type) records.set(type, records.get(type) ?? rules.recordBase?.(unit, index));
    });
  });
  const all = [...linker.classes, ...records.keys()];
  const rows = new Map(all.map((type, row) => [type, row]));
  const rowsOf = (types: readonly ClassObject[]): number[] => types.flatMap((type) => rows.get(type) ?? []);
  const embedded = (type: ClassObject): ClassObject[] => {
    const chain: ClassObject[] = [];
    for (let base = records.get(type); base && base !== type && !chain.includes(base); base = records.get(base))
      chain.push(base);
    return chain;
  };
  const ordinals = new Map<string, number>();
  const made = all.map((type, row): ClassRow => {
    const { unit, info } = type.definition as { unit: Unit; info: ClassInfo };
    const location = locationOf(unit, info);
    const ordinal = ordinals.get(`${location.file} ${type.name}`) ?? 0;
    ordinals.set(`${location.file} ${type.name}`, ordinal + 1);
    return {
      name: type.name,
      ordinal,
      language: unit.language,
      location,
      summary: info.summary ?? null,
      order: [row, ...rowsOf([...type.order.slice(1), ...embedded(type)])],
      bases: rowsOf([...type.bases, ...embedded(type).slice(0, 1)]),
      outsideBases: type.bases.filter((base) => describer.classRow(base) === NONE).map(({ name }) => name),
      members: [...type.members],
      schema: describer.schemaOfClass(type) ?? NONE,
    };
  });
  return new Map(all.map((type, row) => [type, made[row]]));
}

function locationOf(unit: Unit, { file = unit.file, span: { line, column, endLine, endColumn } }: ClassInfo): Location {
  return { file, line, column, endLine, endColumn };
}
