import { DtgError, EDGE_OP_NAMES } from "@dtg/core";
import { type Capability, capability, type Finding, type Item } from "../ask/capability.ts";
import { tellingEdge } from "../program/neighbours.ts";
import { placeOf } from "../program/places.ts";
import type { Program } from "../program/program.ts";
import { type Annotation, appendAnnotations, FIELDS, type Field } from "./annotation-file.ts";
import { type Annotations, anchorOf } from "./annotations.ts";
import { edgesItem, stateItem } from "./readings.ts";
import { EDGE, edgesAt, STATE, statesAt, type Target } from "./targets.ts";
import type { Walk } from "./walk.ts";

/** A note is shown in every view that passes it, and is paid for each time. */
const LONGEST_NOTE = 300;

interface Subject extends Pick<Annotation, "on" | "op"> {
  item(notes: Annotations): Item;
}

function present<T>(target: Target<T>): T {
  if (target.gone === undefined) return target.found;
  throw new DtgError("no-match", `${target.gone}; navigate again, then annotate`);
}

function edgeSubject(walk: Walk, program: Program, text: string): Subject {
  const { from, to, op } = program.tables.edges;
  const edge = tellingEdge(program, present(edgesAt(walk, program, text)));
  return {
    on: [from[edge], to[edge]].map((node) => anchorOf(program, node)),
    op: EDGE_OP_NAMES[op[edge]],
    item: (notes) => edgesItem(program, [edge], notes),
  };
}

function stateSubject(walk: Walk, program: Program, text: string | undefined): Subject {
  const states = present(statesAt(walk, program, text));
  if (states.length > 1) {
    const some = states
      .slice(0, 4)
      .map(([{ node }]) => `${program.snapshot.ids.of(node)} (${placeOf(program.stateLocation(node))})`);
    throw new DtgError("ambiguous", `'${text}' names ${states.length} states; pass an id, such as ${some.join(", ")}`);
  }
  return {
    on: [anchorOf(program, states[0][0].node)],
    op: null,
    item: (notes) => stateItem(program, states[0], notes),
  };
}

export const annotate = (walk: Walk): Capability =>
  capability({
    name: "annotate",
    group: "navigator",
    means: "Keeps your note of an edge's semantics, or of a state's type or constraints, while its code is unchanged.",
    useWhen: "You have worked out something that the analysis lacks, and a later walk should see it.",
    proves: "Nothing: it is shown as an agent's claim, beside what the analysis found.",
    doesNotProve: "That the note is true. No query takes it into account.",
    parameters: {
      state: STATE,
      type: { type: "text", about: "the state's type" },
      constraints: { type: "texts", about: "what holds of the state" },
      edge: EDGE,
      semantics: { type: "text", about: "what the edge does" },
      remove: { type: "boolean", default: false, about: "forget the notes on the state or the edge" },
    },
    async run(program, { state, edge, remove, ...given }): Promise<Finding> {
      program.requireSources();
      const allowed: readonly Field[] = edge === undefined ? ["type", "constraints"] : ["semantics"];
      const fields = FIELDS.filter((field) => given[field] !== undefined);
      const fits = fields.every((field) => allowed.includes(field)) && fields.length > 0 !== remove;
      if (!fits || (edge !== undefined && state !== undefined))
        throw new DtgError(
          "usage",
          "annotate takes 'edge' with 'semantics', or a state with 'type' or 'constraints', or either with 'remove' alone",
        );
      const textsOf = (field: Field): string[] => [given[field] ?? []].flat();
      if (fields.some((field) => textsOf(field).join().length > LONGEST_NOTE))
        throw new DtgError("usage", `a note may have ${LONGEST_NOTE} characters at most; shorten it`);
      const { on, op, item } =
        edge === undefined ? stateSubject(walk, program, state) : edgeSubject(walk, program, edge);
      const file = await walk.annotationFile(program);
      if (!file) throw new DtgError("usage", "this graph has no root, so the option 'annotations' must name a file");
      await appendAnnotations(
        file,
        (remove ? allowed : fields).map((field) => ({ on, op, field, texts: textsOf(field) })),
      );
      return {
        summary: remove ? "the notes are removed" : "noted as an agent's, for as long as the code is unchanged",
        scope: "the project's annotations",
        items: [item(await walk.annotations(program))],
      };
    },
  });
