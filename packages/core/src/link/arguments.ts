import { type Constant, NONE, type ParameterInfo } from "../ir/unit.ts";
import { addLength, watchLengths } from "./lengths.ts";
import type { Ref, Site } from "./site.ts";

export interface Arguments {
  /** Goes before the positional arguments. */
  readonly receiver?: Ref;
  /** The receiver is being made by this very call. */
  readonly constructs?: boolean;
  readonly positional: readonly Ref[];
  /** A sequence of further positional arguments. */
  readonly rest?: Ref;
  readonly keywords?: readonly (readonly [name: string, value: Ref])[];
  /** Mappings of further keyword arguments. */
  readonly keywordRests?: readonly Ref[];
}

/** An argument as a call writes it: its label is a keyword, `SPREAD`, `SPREAD_KEYWORDS` or empty. */
export interface WrittenArgument {
  readonly label: string;
  readonly value: Ref;
}

/** What a parameter receives. */
export interface Binding {
  readonly value?: Ref;
  /** The call may leave it out. */
  readonly optional: boolean;
}

const OMITTED: Binding = { optional: true };

/** Every value that a call passes, its receiver aside. */
export function argumentValues({ positional, rest, keywords, keywordRests }: Arguments): readonly Ref[] {
  if (!rest && !keywords?.length && !keywordRests?.length) return positional;
  return positional.concat(rest ?? [], keywords?.map(([, value]) => value) ?? [], keywordRests ?? []);
}

/** The same arguments with another receiver; an earlier one becomes the first positional argument. */
export function withReceiver(args: Arguments, receiver: Ref, constructs = false): Arguments {
  const positional = args.receiver ? [args.receiver, ...args.positional] : args.positional;
  // Spelled out, since a spread that adds a key is a hundred times slower.
  return {
    receiver,
    constructs,
    positional,
    rest: args.rest,
    keywords: args.keywords,
    keywordRests: args.keywordRests,
  };
}

/** Whether the call could bind to these parameters without an error. */
export function fits(args: Arguments, parameters: readonly ParameterInfo[]): boolean {
  const given = args.positional.length + (args.receiver ? 1 : 0);
  let position = 0;
  for (const { kind, name, hasDefault } of parameters) {
    if (kind === "rest") position = Number.POSITIVE_INFINITY;
    if (kind !== "positional" && kind !== "either" && kind !== "keyword") continue;
    const bound = (kind !== "keyword" && position++ < given) || keywordArgument(args, name) !== undefined;
    if (!bound && !hasDefault && !args.rest && !args.keywordRests?.length) return false;
  }
  return given <= position && (!args.keywords?.length || acceptsKeywords(args.keywords, parameters));
}

function acceptsKeywords(keywords: NonNullable<Arguments["keywords"]>, parameters: readonly ParameterInfo[]): boolean {
  return keywords.every(([keyword]) =>
    parameters.some(({ kind, name }) => kind === "restKeywords" || name === keyword),
  );
}

function keywordArgument({ keywords }: Arguments, name: string): Ref | undefined {
  if (keywords) for (const keyword of keywords) if (keyword[0] === name) return keyword[1];
  return undefined;
}

/** By position, counting the receiver. */
function placedArgument({ receiver, positional }: Arguments, position: number): Ref | undefined {
  const index = receiver ? position - 1 : position;
  return index < 0 ? receiver : index < positional.length ? positional[index] : undefined;
}

/** What a call passes to a parameter that takes one argument, other than by spreading. */
function writtenArgument(args: Arguments, { kind, name }: ParameterInfo, position: number): Ref | undefined {
  const placed = kind === "keyword" ? undefined : placedArgument(args, position);
  return placed ?? (kind === "positional" ? undefined : keywordArgument(args, name));
}

/** The parameters that a call fixes to a constant. */
export function constantArguments(args: Arguments, parameters: readonly ParameterInfo[]): (Constant | undefined)[] {
  return parameters.map((parameter, position) => {
    const { kind, constantDefault } = parameter;
    if (kind !== "positional" && kind !== "either" && kind !== "keyword") return undefined;
    const written = writtenArgument(args, parameter, position);
    if (written) return written.constant;
    return args.rest || args.keywordRests?.length ? undefined : constantDefault;
  });
}

/** Finds what one parameter receives. Extra arguments are packed into an ordinary sequence and mapping. */
export function bindParameter(
  site: Site,
  args: Arguments,
  parameters: readonly ParameterInfo[],
  position: number,
): Binding {
  const { kind, name } = parameters[position];
  if (kind === "closure") return OMITTED;
  if (kind === "restKeywords") return { value: packKeywords(site, args, parameters), optional: false };
  if (kind === "rest") return { value: packPositional(site, args, position), optional: false };
  const written = writtenArgument(args, parameters[position], position);
  if (written) return { value: written, optional: false };
  const rest = kind === "keyword" ? undefined : args.rest;
  const index = position - args.positional.length - (args.receiver ? 1 : 0);
  return spreadInto(site, name, rest, index, kind === "positional" ? [] : (args.keywordRests ?? []));
}

function spreadInto(site: Site, name: string, rest: Ref | undefined, index: number, mappings: readonly Ref[]): Binding {
  if (!rest && mappings.length === 0) return OMITTED;
  const { keys } = site.linker;
  const own = site.sub(`${name} ${rest ? index : ""} ${mappings.length}`);
  const value = own.temporary(name);
  if (own.first(0)) {
    if (rest) own.load(rest, keys.position(index), value);
    for (const mapping of mappings) own.load(mapping, keys.element(name), value);
  }
  return { value, optional: true };
}

function packPositional(site: Site, { receiver, positional, rest }: Arguments, taken: number): Ref {
  const given = receiver ? [receiver, ...positional] : positional;
  const { keys } = site.linker;
  const own = site.sub(`* ${taken} ${given.length}`);
  const pack = own.temporary("args");
  const object = own.allocate(pack, site.rules.packs.positional);
  // A receiver differs from target to target, so it is stored for each.
  if (taken === 0 && given.length > 0) own.store(pack, keys.position(0), given[0], object);
  if (!own.first(0)) return pack;
  for (let index = Math.max(taken, 1); index < given.length; index++) {
    own.store(pack, keys.position(index - taken), given[index], object);
  }
  const offset = given.length - taken;
  if (!rest) addLength(own, object, Math.max(0, offset));
  else {
    own.move(rest, pack, { window: keys.range(Math.max(0, -offset)), offset });
    watchLengths(own, rest, (length) => {
      addLength(own, object, typeof length === "number" ? Math.max(0, length + offset) : length);
    });
  }
  return pack;
}

function packKeywords(site: Site, args: Arguments, parameters: readonly ParameterInfo[]): Ref {
  const { keys } = site.linker;
  const taken = parameters.filter(({ kind }) => kind === "either" || kind === "keyword").map(({ name }) => name);
  const extra = (args.keywords ?? []).filter(([name]) => !taken.includes(name));
  const own = site.sub(`** ${args.keywordRests?.length ? taken : ""} ${extra.map(([name]) => name)}`);
  const pack = own.temporary("kwargs");
  if (!own.first(0)) return pack;
  const object = own.allocate(pack, site.rules.packs.keywords);
  object.initialKeys = extra.map(([name]) => keys.element(name));
  for (const [name, value] of extra) {
    own.store(pack, keys.element(name), value, object);
    own.store(pack, keys.mappingKey, own.string(name), object);
  }
  for (const mapping of args.keywordRests ?? []) {
    own.move(mapping, pack, { window: keys.anyElement, except: taken.map((name) => [keys.element(name)]) });
    own.moveObjects({ slot: NONE, cell: mapping.cell }, pack, { window: keys.mappingKey });
  }
  return pack;
}
