import { capability, type Finding } from "../../ask/capability.ts";
import { classesOf } from "../../program/classes.ts";
import { counted } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { callsThrough, definitionItem, functionItem, type Member, overridersOf, resolveMember } from "./members.ts";

export const overrides = capability({
  name: "overrides",
  group: "types",
  means:
    "The definitions that a method overrides and those that override it; for a struct's function pointer, what fills it.",
  useWhen: "You change a method's contract, and need every definition that shares it.",
  proves: "Each takes the other's place for the instances of some class of the project.",
  doesNotProve: "That any is called, or that outside code has no further ones.",
  parameters: {
    method: { type: "text", required: true, about: "CLASS.method, STRUCT.member, or a method's FILE:LINE" },
  },
  run(program, { method }) {
    const member = resolveMember(program, method);
    const classes = program.index(classesOf);
    if (classes.kindOf(member.owner) === "struct") return fillers(program, member);
    const { name, order } = program.tables.classes[member.owner];
    const isOwn = classes.lookUp([member.owner], member.name) !== undefined;
    const isPrivate = /^__.*(?<!__)$/.test(member.name);
    const above = isPrivate ? [] : order.slice(1).flatMap((base) => classes.lookUp([base], member.name) ?? []);
    const below = overridersOf(program, member);
    const subclasses = new Set(classes.subclassesOf(member.owner));
    const upward = isOwn ? `overrides ${counted(above.length, "definition")}` : "is inherited";
    return {
      summary: `${name}.${member.name} ${upward} and is overridden by ${below.length}`,
      scope: "the project's classes and extension types above and below it",
      items: [
        ...above.map((one, at) => ({
          ...definitionItem(program, one),
          relation: isOwn || at > 0 ? "overridden" : "inherited",
        })),
        ...below.map((one) => ({
          ...definitionItem(program, one),
          relation: subclasses.has(one.owner) ? "overrides it" : "overrides it as a mixin",
        })),
      ],
      gaps: classes.outsideGaps(member.owner),
    };
  },
});

function fillers(program: Program, member: Member): Finding {
  const sites = callsThrough(program, member);
  const rows = new Set(sites.flatMap(({ targets }) => targets.map(({ callee }) => callee)));
  const { name, location } = program.tables.classes[member.owner];
  const unseen =
    sites.length === 0 ? [location] : sites.filter(({ targets }) => targets.length === 0).map((site) => site.location);
  const message =
    sites.length === 0 ? "nothing calls it, so what it holds is not known" : "no target of this call is known";
  return {
    summary: `${name}.${member.name} is seen to hold ${counted(rows.size, "function")}`,
    scope: `the targets of the ${counted(sites.length, "call")} through the member`,
    items: [...rows].sort((a, b) => a - b).map((row) => ({ ...functionItem(program, row), relation: "fills it" })),
    gaps: unseen.map((place) => ({ reason: "unresolved-call", location: place, message })),
  };
}
