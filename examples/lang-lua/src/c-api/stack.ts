import {
  type Arguments,
  BasicType,
  bindParameter,
  type CInterface,
  type DefaultRules,
  type Key,
  Literal,
  type Ref,
  type Routine,
  type Site,
  setLength,
} from "dtg-sdk/frontend";

/** Lower indices name the registry or an upvalue. */
const LOWEST_INDEX = -1000;

/**
 * A C function is given a new `lua_State` for each call. It holds the arguments by position in its slot `#arguments`,
 * and gathers what is pushed, in no order, in `#pushed`.
 */
export class Stack {
  constructor(
    private readonly lua: DefaultRules,
    private readonly c: CInterface,
  ) {}

  /** Broken C may pass too few arguments, so the first three are always there. */
  define(names: string, native: Parameters<CInterface["define"]>[1]): void {
    this.c.define(names, (site, args, result) => {
      const missing = Array<Ref>(Math.max(0, 3 - args.length)).fill(site.unknown);
      native(site, [...args, ...missing], result);
    });
  }

  /** Calls a C function from Lua. */
  enter(site: Site, routine: Routine, args: Arguments, result: Ref | undefined): void {
    const { keys } = site.linker;
    const state = site.make(site.temporary("L"), this.lua.library.type(BasicType.object));
    const { value: pack } = bindParameter(site, args, [{ name: "arguments", kind: "rest" }], 0);
    if (pack) site.store(state, keys.internal("arguments"), pack);
    this.c.call(site, routine, { positional: [state] });
    site.raise(part(site, state, keys.internal("error"), "error"), { push: [keys.anyThrown] });
    if (!result) return;
    const results = site.make(result, this.lua.library.type(BasicType.results));
    site.store(results, keys.anyElement, this.pushed(site, state));
    setLength(site, results, "unknown");
  }

  pushed(site: Site, state: Ref): Ref {
    return part(site, state, site.linker.keys.internal("pushed"), "pushed");
  }

  /** An index from the top, or one that is not written out, may be any argument or anything pushed. */
  at(site: Site, state: Ref, index?: Ref, into = site.temporary("value")): Ref {
    const { keys } = site.linker;
    const written = index?.constant?.literal === Literal.integer ? Number(index.constant.text) : 0;
    if (written < LOWEST_INDEX) this.lose(site, state);
    const pack = part(site, state, keys.internal("arguments"), "arguments");
    site.load(pack, written > 0 ? keys.position(written - 1) : keys.anyElement, into);
    if (written <= 0) site.load(state, keys.internal("pushed"), into);
    return into;
  }

  push(site: Site, state: Ref, value: Ref): void {
    site.store(state, site.linker.keys.internal("pushed"), value);
  }

  pushNew(site: Site, state: Ref, type: string, sources: readonly Ref[] = []): Ref {
    const value = site.make(site.temporary(type), this.lua.library.type(type));
    for (const source of sources) site.derive(source, value);
    this.push(site, state, value);
    return value;
  }

  lose(site: Site, state: Ref): void {
    site.gap("lua-stack", "values on Lua's stack may go where the bridge does not follow them", [state]);
  }
}

export function part(site: Site, base: Ref, key: Key, tag: string): Ref {
  const value = site.temporary(tag);
  site.load(base, key, value);
  return value;
}
