/**
 * Lua's C API. A C function is given a new `lua_State` for each call, which holds the arguments in its slot
 * `#arguments` and gathers what is pushed in `#pushed`.
 */
import {
  type Arguments,
  BasicType,
  bindParameter,
  CInterface,
  DefaultRules,
  type LinkBridge,
  Literal,
  type Location,
  type ModuleObject,
  type Ref,
  type Routine,
  type Site,
  setLength,
  UNKNOWN,
} from "dtg-sdk/frontend";

const HEADER = `
typedef struct lua_State lua_State;
typedef double lua_Number;
typedef long long lua_Integer;
typedef int (*lua_CFunction)(lua_State *L);
typedef struct luaL_Reg { const char *name; lua_CFunction func; } luaL_Reg;
`;
const GUARDED = `#ifndef lua_h\n#define lua_h\n${HEADER}#endif\n`;
const OPENER = "luaopen_";

const names = (prefix: string, ends: string): string => ends.replace(/\w+/g, `${prefix}$&`);

export const cApi: LinkBridge = {
  name: "lua-c-api",
  languages: ["lua", "c"],
  headers: { "lua.h": GUARDED, "lauxlib.h": GUARDED, "lualib.h": GUARDED },
  connect(linker) {
    const rules = linker.rulesOf("lua");
    if (rules instanceof DefaultRules) new CApi(rules).connect();
  },
};

class CApi {
  private readonly c: CInterface;
  /** For each `luaopen_` function, the module that it makes. */
  private readonly modules = new Map<Routine, ModuleObject>();

  constructor(private readonly lua: DefaultRules) {
    this.c = new CInterface(lua.linker, lua.language);
  }

  connect(): void {
    const { c, lua } = this;
    for (const routine of c.functions.filter(({ name }) => name.startsWith(OPENER))) {
      const symbol = routine.name.slice(OPENER.length);
      // `require "a.b"` and `require "a_b"` both look for `luaopen_a_b`.
      const wanted = lua.units
        .flatMap(({ imports }) => imports)
        .find(({ module }) => module.replaceAll(".", "_") === symbol);
      this.modules.set(routine, lua.modules.provide(wanted?.module ?? symbol));
      lua.linker.sharedInstance(routine);
    }
    c.define("luaL_newlib luaL_setfuncs", (site, [, table]) => this.register(site, table));
    c.define("luaL_register", (site, [, , table]) => this.register(site, table));
    const taken = "integer number int long string lstring udata";
    c.define(`${names("luaL_check", taken)} luaL_tolstring`, (site, [state, index], result) =>
      this.take(site, state, index, result),
    );
    c.define(
      names("lua_to", "integer integerx number numberx boolean string lstring userdata"),
      (site, [state, index], result) => this.take(site, state, index, result),
    );
    c.define(names("luaL_opt", taken), (site, [state, index, fallback], result) => {
      this.take(site, state, index, result);
      if (fallback) site.copy(fallback, result);
    });
    c.define(names("lua_push", "integer number boolean"), (site, [state, value]) =>
      this.pushNew(site, state, BasicType.number, [value]),
    );
    c.define(names("lua_push", "string lstring literal fstring"), (site, [state, ...parts]) =>
      this.pushNew(site, state, BasicType.string, parts),
    );
    c.define("lua_pushlightuserdata", (site, [state, value]) => this.push(site, state, value));
    c.define("lua_pushvalue", (site, [state, index]) =>
      this.push(site, state, this.take(site, state, index, site.temporary("value"))),
    );
    c.define(
      "lua_pushnil lua_gettop luaL_checktype luaL_checkany luaL_checkversion_ lua_createtable",
      (site, _, result) => site.add(result, UNKNOWN),
    );
  }

  private register(site: Site, table: Ref | undefined): void {
    const { c } = this;
    // A helper of an opener lies in the opener's file.
    const own = this.modules.get(site.instance.routine);
    const modules = own
      ? [own]
      : [...this.modules].flatMap(([{ file }, module]) => (file === site.instance.routine.file ? module : []));
    c.watchSettled(site, table, (pointer) => {
      for (const row of c.rows([pointer])) {
        const name = c.text(row, "name");
        for (const held of c.member(row, "func"))
          if (name && held.kind === "function")
            for (const module of modules) this.bind(module, name, held.routine, c.locationOf(row));
      }
    });
  }

  private bind(module: ModuleObject, name: string, routine: Routine, location?: Location): void {
    const { lua } = this;
    const cross = (site: Site, args: Arguments, result: Ref | undefined): void =>
      this.cross(site, routine, args, result);
    lua.modules.offer(module, name, lua.native(`${module.name}.${name}`, cross, BasicType.results));
    lua.linker.bindings.push({ module: module.name, owner: null, name, kind: "function", routine, location });
  }

  private cross(site: Site, routine: Routine, args: Arguments, result: Ref | undefined): void {
    const { keys } = site.linker;
    const state = site.make(site.temporary("L"), this.lua.library.type(BasicType.object));
    const { value: pack } = bindParameter(site, args, [{ name: "arguments", kind: "rest" }], 0);
    if (pack) site.store(state, keys.internal("arguments"), pack);
    this.c.call(site, routine, { positional: [state] });
    if (!result) return;
    const pushed = site.temporary("pushed");
    site.load(state, keys.internal("pushed"), pushed);
    const results = site.make(result, this.lua.library.type(BasicType.results));
    site.store(results, keys.anyElement, pushed);
    setLength(site, results, "unknown");
  }

  /** An index from the top of the stack, or one that is not written out, may be any argument or anything pushed. */
  private take(site: Site, state: Ref | undefined, index: Ref | undefined, result: Ref): Ref {
    if (!state) return result;
    const { keys } = site.linker;
    const position = index?.constant?.literal === Literal.integer ? Number(index.constant.text) - 1 : -1;
    const pack = site.temporary("arguments");
    site.load(state, keys.internal("arguments"), pack);
    site.load(pack, position >= 0 ? keys.position(position) : keys.anyElement, result);
    if (position < 0) site.load(state, keys.internal("pushed"), result);
    return result;
  }

  private pushNew(site: Site, state: Ref | undefined, type: string, parts: readonly (Ref | undefined)[]): void {
    const value = site.make(site.temporary(type), this.lua.library.type(type));
    for (const part of parts) if (part) site.derive(part, value);
    this.push(site, state, value);
  }

  private push(site: Site, state: Ref | undefined, value: Ref | undefined): void {
    if (state && value) site.store(state, site.linker.keys.internal("pushed"), value);
  }
}
