import {
  BasicType,
  type CInterface,
  type DefaultRules,
  type HeapObject,
  Literal,
  type Location,
  type ModuleObject,
  memo,
  Op,
  type Ref,
  type Routine,
  type Site,
} from "dtg-sdk/frontend";
import type { Stack } from "./stack.ts";

const OPENER = "luaopen_";

/** A call in the C source, and its last argument if that is a string literal. */
interface WrittenCall {
  readonly callee: string;
  readonly text?: string;
}

/** Finds the names under which Lua knows C functions. */
export class Bindings {
  /** For each `luaopen_` function, the module that it makes. */
  private readonly modules = new Map<Routine, ModuleObject>();
  /** Every named function. It is the metatable, and its `__index`, of whatever C gives one. */
  private readonly methods: ModuleObject;
  private readonly natives = new Map<Routine, HeapObject>();

  constructor(
    private readonly lua: DefaultRules,
    private readonly c: CInterface,
    private readonly stack: Stack,
  ) {
    this.methods = lua.modules.provide("<metatable>");
  }

  connect(): void {
    const { c, lua, stack, methods } = this;
    const imports = lua.units.flatMap((unit) => unit.imports.map(({ module }) => module));
    for (const routine of c.functions.filter(({ name }) => name.startsWith(OPENER))) {
      const symbol = routine.name.slice(OPENER.length);
      // `require "a.b"` and `require "a_b"` both look for `luaopen_a_b`.
      const name = imports.find((module) => module.replaceAll(".", "_") === symbol) ?? symbol;
      this.modules.set(routine, lua.modules.provide(name));
      lua.linker.sharedInstance(routine);
    }
    lua.modules.offer(methods, "__index", methods);
    stack.define("luaL_setfuncs", (site, [state, table]) => this.register(site, state, table));
    stack.define("luaL_register luaL_openlib", (site, [state, , table]) => this.register(site, state, table));
    stack.define("lua_setmetatable luaL_setmetatable", (site, [state]) => this.giveMethods(site, state));
    stack.define("lua_pushcclosure", (site, [state, pointer, upvalues]) => {
      if (upvalues.constant?.text !== "0") stack.lose(site, state);
      site.watch(pointer, (held) => held.kind === "function" && this.pushFunction(site, state, held.routine));
    });
    stack.define("lua_setglobal", (site, [state]) => stack.lose(site, state));
  }

  private register(site: Site, state: Ref, table: Ref): void {
    const { c } = this;
    this.giveMethods(site, state);
    c.watchSettled(site, table, (pointer) => {
      for (const row of c.rows([pointer])) {
        const name = c.text(row, "name");
        for (const held of c.member(row, "func"))
          if (name && held.kind === "function") this.bind(site, name, held.routine, c.locationOf(row));
      }
    });
  }

  private giveMethods(site: Site, state: Ref): void {
    const metatable = site.narrow(site.unknown, this.methods);
    site.store(this.stack.pushed(site, state), site.linker.keys.internal("prototype"), metatable);
  }

  /** The name of a pushed function stands in the next call, or for `lua_settable` in the one before. */
  private pushFunction(site: Site, state: Ref, routine: Routine): void {
    const { earlier, later } = callsAround(site);
    const { callee = "", text } = later.at(0) ?? {};
    const name = /^lua_(settable|rawset)$/.test(callee) ? earlier.at(-1)?.text : text;
    const native = site.narrow(site.unknown, this.nativeOf(routine));
    if (!/^lua_(setfield|setglobal|settable|rawset)$/.test(callee)) this.stack.push(site, state, native);
    else if (name === undefined)
      for (const owner of [this.methods, ...this.modulesAt(site)])
        site.writeShared(owner, site.linker.keys.anyMember, native);
    else if (callee === "lua_setglobal") this.bind(site, name, routine, site.location, [this.lua.modules.of()]);
    else {
      this.bind(site, name, routine, site.location);
      this.giveMethods(site, state);
    }
  }

  private bind(site: Site, name: string, routine: Routine, location?: Location, modules = this.modulesAt(site)): void {
    const { lua } = this;
    for (const module of [this.methods, ...modules]) lua.modules.offer(module, name, this.nativeOf(routine));
    const owner = this.ownerAt(site);
    const kind = owner === null ? "function" : "method";
    for (const module of modules)
      lua.linker.bindings.push({ module: module.name || "_G", owner, name, kind, routine, location });
  }

  private nativeOf(routine: Routine): HeapObject {
    const { lua, stack, natives } = this;
    return memo(natives, routine, () =>
      lua.native(routine.name, (site, args, result) => stack.enter(site, routine, args, result), BasicType.results),
    );
  }

  /** A helper of an opener most likely lies in the opener's file. */
  private modulesAt({ instance: { routine } }: Site): ModuleObject[] {
    const all = [...this.modules];
    const choices = [all.filter(([one]) => one === routine), all.filter(([{ file }]) => file === routine.file), all];
    return choices.find(({ length }) => length > 0)?.map(([, module]) => module) ?? [];
  }

  /** The metatable that is being filled. In an opener, a table made after it is the module. */
  private ownerAt(site: Site): string | null {
    const pattern = this.modules.has(site.instance.routine) ? /_(newmeta|new|create)table$/ : /_newmetatable$/;
    const made = callsAround(site).earlier.findLast(({ callee }) => pattern.test(callee));
    return made?.callee === "luaL_newmetatable" ? (made.text ?? "userdata") : null;
  }
}

function callsAround({ body, instruction }: Site): { earlier: WrittenCall[]; later: WrittenCall[] } {
  const calls = Array.from({ length: body.size }, (_, value) => value).filter((value) => body.op(value) === Op.call);
  const written = calls.map((call) => {
    const last = body.constant(body.operand(call, body.operandCount(call) - 1));
    return { callee: body.text(call), text: last?.literal === Literal.string ? last.text : undefined };
  });
  const here = calls.indexOf(instruction);
  return { earlier: written.slice(0, here), later: written.slice(here + 1) };
}
