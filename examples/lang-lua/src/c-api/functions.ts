/** What the functions of the C API do to the stack. */
import { BasicType, type DefaultRules, type Ref, type Site, UNKNOWN } from "dtg-sdk/frontend";
import { part, type Stack } from "./stack.ts";

const names = (prefix: string, ends: string): string => ends.replace(/\w+/g, `${prefix}$&`);

export function defineFunctions(lua: DefaultRules, stack: Stack): void {
  const { keys } = lua.linker;
  const taken = "integer number int long string lstring udata";
  const converted = "integer integerx number numberx boolean string lstring userdata pointer";
  stack.define(
    `${names("luaL_check", taken)} ${names("lua_to", converted)} luaL_testudata luaL_tolstring`,
    (site, [state, index], result) => stack.at(site, state, index, result),
  );
  stack.define(names("luaL_opt", taken), (site, [state, index, fallback], result) =>
    site.copy(fallback, stack.at(site, state, index, result)),
  );
  stack.define(names("lua_push", "integer number boolean"), (site, [state, ...parts]) =>
    stack.pushNew(site, state, BasicType.number, parts),
  );
  stack.define(
    `${names("lua_push", "string lstring literal fstring vfstring")} luaL_gsub`,
    (site, [state, ...parts], text) => site.copy(stack.pushNew(site, state, BasicType.string, parts), text),
  );
  stack.define("lua_concat", (site, [state]) => stack.pushNew(site, state, BasicType.string, [stack.at(site, state)]));
  stack.define("lua_pushlightuserdata", (site, [state, value]) => stack.push(site, state, value));
  stack.define("lua_pushvalue", (site, [state, index]) => stack.push(site, state, stack.at(site, state, index)));
  stack.define(
    "lua_settop",
    (site, [state, top]) => Number(top.constant?.text) > 0 && stack.push(site, state, stack.at(site, state, top)),
  );
  stack.define("lua_newuserdata lua_newuserdatauv", (site, [state], result) =>
    site.copy(stack.pushNew(site, state, BasicType.object), result),
  );

  // Tables. A key on the stack may be any key.
  const get = (site: Site, state: Ref, index: Ref, key: Ref): void => {
    const found = site.temporary("found");
    lua.readElement(site, stack.at(site, state, index), key, found);
    stack.push(site, state, found);
  };
  const set = (site: Site, state: Ref, index: Ref, key: Ref): void => {
    const value = stack.at(site.sub("value"), state);
    for (const found of lua.keysOf(key.constant ? lua.constant(key.constant) : UNKNOWN))
      site.store(stack.at(site, state, index), found, value);
  };
  stack.define("lua_newtable lua_createtable", (site, [state]) => stack.pushNew(site, state, "table"));
  stack.define("lua_getfield lua_geti lua_rawgeti", (site, [state, index, key]) => get(site, state, index, key));
  stack.define("lua_setfield lua_seti lua_rawseti", (site, [state, index, key]) => set(site, state, index, key));
  stack.define("lua_gettable lua_rawget", (site, [state, index]) => get(site, state, index, site.unknown));
  stack.define("lua_settable lua_rawset", (site, [state, index]) => set(site, state, index, site.unknown));
  stack.define("lua_next", (site, [state, index], more) => {
    get(site, state, index, site.unknown);
    stack.push(site, state, part(site, stack.at(site, state, index), keys.mappingKey, "key"));
    site.add(more, UNKNOWN);
  });

  // A buffer has the members that Lua's own macros use.
  const stateOf = (site: Site, buffer: Ref): Ref => part(site, buffer, keys.member("L"), "L");
  const textOf = (site: Site, buffer: Ref): Ref => part(site, buffer, keys.member("b"), "text");
  stack.define("luaL_buffinit luaL_buffinitsize", (site, [state, buffer], result) => {
    site.store(buffer, keys.member("L"), state);
    site.store(buffer, keys.member("b"), site.make(result, lua.library.type(BasicType.list)));
  });
  stack.define("luaL_prepbuffer luaL_prepbuffsize", (site, [buffer], result) =>
    site.copy(textOf(site, buffer), result),
  );
  stack.define(names("luaL_add", "string lstring char"), (site, [buffer, text]) =>
    site.store(textOf(site, buffer), keys.anyElement, text),
  );
  stack.define("luaL_addvalue", (site, [buffer]) =>
    site.store(textOf(site, buffer), keys.anyElement, stack.at(site, stateOf(site, buffer))),
  );
  stack.define("luaL_pushresult luaL_pushresultsize", (site, [buffer]) =>
    stack.pushNew(site, stateOf(site, buffer), BasicType.string, [textOf(site, buffer)]),
  );

  stack.define("lua_error", (site, [state]) => site.store(state, keys.internal("error"), stack.at(site, state)));
  stack.define("luaL_error luaL_argerror", (site, [state, ...parts]) => {
    for (const thrown of parts) site.store(state, keys.internal("error"), thrown);
  });
  // These call back into Lua, renumber the arguments, or keep values beyond the call.
  const calling = "call callk pcall pcallk resume yield yieldk xmove load arith";
  const keeping = "setuservalue setiuservalue setupvalue setfenv rawsetp insert remove replace rotate copy";
  stack.define(
    `${names("lua_", `${calling} ${keeping}`)} ${names("luaL_", "ref callmeta dostring loadstring loadbuffer loadbufferx")}`,
    (site, [state, ...others], result) => {
      for (const value of [state, ...others]) stack.lose(site, value);
      site.add(result, UNKNOWN);
    },
  );
  stack.define("lua_pushnil lua_gettop lua_pop luaL_checktype luaL_checkany", (site, _, result) =>
    site.add(result, UNKNOWN),
  );
}
