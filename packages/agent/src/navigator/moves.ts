/** The actions that change the view, each of which answers with the new one. */

import { DtgError, endsAtDot } from "@dtg/core";
import { type Capability, capability, type Entry, type Finding } from "../ask/capability.ts";
import type { Arguments, Parameters } from "../ask/parameters.ts";
import type { Program } from "../program/program.ts";
import { functionsNamed, resolveFile, resolveFunction } from "../program/resolve.ts";
import { TestView } from "../program/test-view.ts";
import { goneNotice, show } from "./show.ts";
import { DIRECTIONS, LARGEST_RADIUS } from "./state.ts";
import { numberIn, type Walk } from "./walk.ts";

/** `change` may give a notice, to be shown before the view. */
function move<const All extends Parameters>(
  walk: Walk,
  entry: Omit<Entry<All>, "group">,
  change: (program: Program, args: Arguments<All>) => string | undefined,
): Capability {
  const callOf = (args: Arguments<All>): string => JSON.stringify([entry.name, args]);
  return capability<All>({
    ...entry,
    group: "navigator",
    async run(program, args): Promise<Finding> {
      const notes = await walk.annotations(program);
      const notice = change(program, args);
      const view = walk.view(program);
      walk.change({ listed: view.neighbours.map(({ node }) => program.snapshot.ids.of(node)), listedBy: callOf(args) });
      return show(program, walk.state, view, notes, notice);
    },
    async resume(program, args): Promise<Finding> {
      const notes = await walk.annotations(program);
      if (walk.state.listedBy !== callOf(args))
        throw new DtgError(
          "bad-cursor",
          "the cursor is stale, as the navigator has moved: call navigate with no arguments",
        );
      return show(program, walk.state, walk.view(program), notes);
    },
  });
}

export const navigate = (walk: Walk): Capability =>
  move(
    walk,
    {
      name: "navigate",
      means: "Moves to a state of data, and numbers the named states that it flows to or comes from.",
      useWhen: "You know one end of a flow, and want to follow it step by step, across languages too.",
      proves: "Each step is a flow of the value followed, with calls matched to returns.",
      doesNotProve: "That any run takes the step, or anything beyond the radius. A condition is no flow.",
      parameters: {
        to: { type: "text", orNumber: true, about: "a selector, a number of the last view, or back; without it, stay" },
        direction: { type: "choice", choices: DIRECTIONS, about: "kept until changed; downstream at first" },
        radius: { type: "integer", most: LARGEST_RADIUS, about: "how many steps to show; kept until changed" },
        hypothesis: { type: "text", about: "what you suspect, shown with every view; none forgets it" },
        test: { type: "text", about: "keep to what this recorded test exercised, until none" },
        onlyFailing: { type: "boolean", about: "keep to failing tests, and mark steps that only they took" },
      },
    },
    (program, { to, direction, radius, hypothesis, test, onlyFailing }) => {
      const limits = {
        ...(test && { test: test === "none" ? undefined : test }),
        ...(onlyFailing !== undefined && { onlyFailing }),
      };
      // A test that is not recorded is refused before anything moves.
      new TestView(program, { ...walk.state, ...limits });
      const notice = to === undefined ? undefined : goTo(walk, program, to);
      walk.change({
        ...limits,
        ...(direction && { direction }),
        ...(radius && { radius }),
        ...(hypothesis && { hypothesis: hypothesis === "none" ? null : hypothesis }),
      });
      return notice;
    },
  );

function goTo(walk: Walk, program: Program, to: string): string | undefined {
  const number = numberIn(to);
  if (to === "back") walk.back();
  else if (number === undefined) walk.start(program, to);
  else {
    const neighbour = walk.numbered(program, number);
    if (!neighbour) return `${goneNotice(walk.state.listed[number - 1])}, so nothing moved`;
    walk.go(program, neighbour.positions);
  }
  return undefined;
}

const TARGETS = {
  function: { type: "text", about: "a function: the end of its qualified name, NAME@FILE, FILE:LINE or its id" },
  module: { type: "text", about: "a module's name, or a file" },
} as const;

function fileOf(program: Program, text: string): string {
  const { files, bindings } = program.tables;
  const fitting = (modules: readonly { module: string | null; path: string }[]): string[] => {
    const named = modules.filter(({ module }) => module && endsAtDot(module, text));
    const exact = named.filter(({ module }) => module === text);
    return [...new Set((exact.length > 0 ? exact : named).map(({ path }) => path))];
  };
  // A C file has no module's name of its own, but Python imports its functions by one.
  const compiled = bindings.map(({ module, location }) => ({ module, path: location.file }));
  const stubless = files.filter(({ path }) => !path.endsWith(".pyi"));
  const paths = [[...stubless, ...compiled], files].map(fitting).find((found) => found.length > 0) ?? [];
  if (paths.length <= 1) return paths[0] ?? resolveFile(program, text);
  throw new DtgError(
    "ambiguous",
    `'${text}' names ${paths.length} files; pass one of: ${paths.slice(0, 6).join(", ")}`,
  );
}

export const collapse = (walk: Walk): Capability =>
  move(
    walk,
    {
      name: "collapse",
      means: "Shows each call into a function or a module as one edge, to what the call lets out.",
      useWhen: "A helper or a library fills the view, and only what comes out of it matters.",
      proves: "The edge is there only if the callee lets the value through.",
      doesNotProve: "What becomes of the value inside, or in what the callee calls.",
      parameters: TARGETS,
    },
    (program, args) => {
      if (!args.function && !args.module) throw new DtgError("usage", "collapse needs 'function' or 'module'");
      const functions = args.function ? [program.snapshot.ids.ofFunction(resolveFunction(program, args.function))] : [];
      const modules = args.module ? [fileOf(program, args.module)] : [];
      const { collapsed } = walk.state;
      walk.change({
        collapsed: {
          functions: [...new Set([...collapsed.functions, ...functions])],
          modules: [...new Set([...collapsed.modules, ...modules])],
        },
      });
      return `collapsed ${[...functions, ...modules].join(" and ")}`;
    },
  );

export const expand = (walk: Walk): Capability =>
  move(
    walk,
    {
      name: "expand",
      means: "Shows the inside of a collapsed function or module again; with no arguments, of all.",
      useWhen: "You need to see what happens within a collapsed edge.",
      proves: "As navigate.",
      doesNotProve: "As navigate.",
      parameters: TARGETS,
    },
    (program, args) => {
      const { functions, modules } = walk.state.collapsed;
      const all = [...functions, ...modules];
      // What has left the graph can still be named as the state has it.
      const one = (text: string | undefined, meanings: (text: string) => string[]): string[] => {
        if (text === undefined) return [];
        const found = all.includes(text) ? [text] : meanings(text).filter((id) => all.includes(id));
        if (found.length > 0) return found;
        throw new DtgError("no-match", `'${text}' is not collapsed; these are: ${all.join(", ") || "none"}`);
      };
      const named = [
        ...one(args.function, (text) =>
          functionsNamed(program, text).map((row) => program.snapshot.ids.ofFunction(row)),
        ),
        ...one(args.module, (text) => [fileOf(program, text)]),
      ];
      const opened = named.length > 0 ? named : all;
      const without = (ids: readonly string[]): string[] => ids.filter((id) => !opened.includes(id));
      walk.change({ collapsed: { functions: without(functions), modules: without(modules) } });
      return `expanded ${opened.join(" and ") || "nothing"}`;
    },
  );
