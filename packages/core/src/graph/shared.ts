/** The nodes that lie outside all functions: shared fields, and the instances that a library's users hold. */
import { NONE } from "../ir/unit.ts";
import { type ClassObject, type HeapObject, shortName, WIDENED } from "../link/objects.ts";
import { Sureness } from "../link/record.ts";
import { type Routine, resultCell } from "../link/routine.ts";
import { memo } from "../support/groups.ts";
import { writeLink } from "./calls.ts";
import { type BuildContext, effectPort, Port } from "./context.ts";
import type { NodeKind } from "./tables.ts";
import { IDENTITY } from "./transfer.ts";
import type { EdgeStyle } from "./writer.ts";

/** A function that may return more classes than this is too general to say what its users hold. */
const MOST_RESULT_CLASSES = 4;

export class SharedNodes {
  private readonly counts = new Map<string, number>();
  private readonly left = new Map<ClassObject, number>();
  private readonly held = new Map<ClassObject, number>();

  constructor(private readonly context: BuildContext) {}

  /** Writes the shared fields that something reads. Edges into the others are dropped with them. */
  writeFields(): void {
    const { linker, writer, describer, sharedEffects, readFields, sharedSpans } = this.context;
    for (const field of [...new Set([...readFields, ...sharedEffects.keys()])].sort((a, b) => a - b)) {
      const { owner, key } = linker.sharedFields[field];
      const known = sharedSpans.get(field);
      if (known === undefined) continue;
      const span = known < 0 ? ~known : known;
      const own = linker.keys
        .text(key)
        .replace(/^\./, "")
        .replace(/^#=?(.*)/, "<$1>");
      const name = ownerName(owner) ? `${ownerName(owner)}.${own}` : own;
      const cell = linker.heap.writtenFields(owner)?.get(key);
      const description = describer.describe(
        cell === undefined ? [] : linker.solver.objects(cell),
        linker.rulesFor(owner),
      );
      const node = readFields.has(field)
        ? this.node(name, owner.kind === "module" ? "global" : "field", span, description)
        : NONE;
      writer.settle(this.context.shared(field), node);
      if (!sharedEffects.has(field)) continue;
      const effect = this.node(`${name}.<changes>`, "effect", span, description);
      writer.settle(this.context.sharedEffect(field), effect);
      writer.edge(effect, node, "mutate", IDENTITY, plain(shortName(name), span));
    }
  }

  /**
   * A library has no `main`, so its most general user stands in for one: it keeps the instances that open functions
   * change or return, and passes them to every open function that takes an instance of a related class. The edges are
   * those of calls, so what comes in this way never returns to a caller in the project.
   */
  writeClients(): void {
    const { linker, writer } = this.context;
    const partsOnly = linker.transfers.id({ partsOnly: true });
    for (const routine of linker.routines) {
      if (!routine.open || !routine.shared) continue;
      const { shared, body } = routine;
      const span = this.context.firstSpan(body.unit) + body.spanRow(0);
      let link = NONE;
      const style = (): EdgeStyle => {
        if (link === NONE)
          link = writeLink(this.context, "client", Sureness.inferred, undefined, routine, span, NONE, [
            0,
            shared.index,
          ]);
        return { ...plain(shortName(routine.name), span), link };
      };
      const leave = (port: number, types: readonly ClassObject[], op: "mutate" | "return"): void => {
        const from = writer.resolve(this.context.port(routine, port));
        if (from !== NONE)
          for (const type of types)
            writer.edge(from, this.instances(this.left, type, "<left>", span), op, partsOnly, style());
      };
      body.info.parameters.forEach((_, index) => {
        const types = routine.supplied?.has(index) ? [] : classesTaken(routine, index);
        leave(effectPort(index), types, "mutate");
        if (index === 0 && routine.rules.isConstructor(routine)) return;
        for (const type of types)
          writer.edge(
            this.instances(this.held, type, "<held>", span),
            this.context.port(routine, index),
            "pass",
            IDENTITY,
            style(),
          );
      });
      const { returnType } = body.info;
      const results = returnType
        ? routine.rules.declared(returnType, body.unit)
        : linker.solver.objects(resultCell(shared));
      const returned = results.includes(WIDENED) ? [] : projectClasses(results);
      if (returned.length <= MOST_RESULT_CLASSES) leave(Port.result, returned, "return");
    }
    for (const [type, from] of this.left) {
      for (const other of new Set([type, ...type.descendants].flatMap(({ order }) => order))) {
        const to = this.held.get(other);
        if (to !== undefined)
          writer.edge(from, to, "keep", IDENTITY, plain(shortName(other.name), writer.nodes.span.get(to)));
      }
    }
  }

  private instances(nodes: Map<ClassObject, number>, type: ClassObject, role: string, span: number): number {
    const { describer, linker } = this.context;
    return memo(nodes, type, () =>
      this.node(
        `${type.name}.${role}`,
        "instances",
        span,
        describer.describe([linker.heap.standIn(type)], linker.rulesFor(type)),
      ),
    );
  }

  private node(name: string, kind: NodeKind, span: number, description: number): number {
    const anchor = this.counts.get(name) ?? 0;
    this.counts.set(name, anchor + 1);
    return this.context.writer.node(NONE, {
      name,
      kind,
      role: "shared",
      anchor,
      part: 0,
      span,
      description,
      constraints: [],
    });
  }
}

function plain(label: string, span: number): EdgeStyle {
  return { label, span, guard: NONE, confidence: Sureness.inferred, link: NONE, when: 0 };
}

function ownerName(owner: HeapObject): string {
  if (owner.kind === "function") return owner.routine.name;
  if (owner.kind === "data") return owner.type.name;
  return "name" in owner ? owner.name : "<object>";
}

function projectClasses(objects: readonly HeapObject[]): ClassObject[] {
  return [
    ...new Set(objects.flatMap((object) => (object.kind === "data" && object.type.definition ? [object.type] : []))),
  ];
}

/** The classes of which a parameter is said to be an instance. */
function classesTaken({ body, owners, rules }: Routine, index: number): readonly ClassObject[] {
  const { type, kind } = body.info.parameters[index];
  if (kind === "rest" || kind === "restKeywords") return [];
  if (index === 0 && body.info.receiver === "instance") return owners;
  const record = body.staticType(index)?.record;
  if (record !== undefined && rules.recordClass) return [rules.recordClass(body.unit, record)];
  return type ? projectClasses(rules.declared(type, body.unit)) : [];
}
