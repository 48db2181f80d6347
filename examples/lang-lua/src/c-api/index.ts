import { CInterface, DefaultRules, type LinkBridge } from "dtg-sdk/frontend";
import { Bindings } from "./bindings.ts";
import { defineFunctions } from "./functions.ts";
import { Stack } from "./stack.ts";

/** Stands in for Lua's own headers, where they are not on the include path. */
const HEADER = `#ifndef lua_h
#define lua_h
#define LUA_VERSION_NUM 504
#define LUA_REGISTRYINDEX (-1001000)
#define lua_pushcfunction(L, f) lua_pushcclosure(L, f, 0)
#define lua_register(L, name, f) (lua_pushcfunction(L, f), lua_setglobal(L, name))
#define luaL_newlib(L, functions) (lua_createtable(L, 0, 0), luaL_setfuncs(L, functions, 0))
typedef struct lua_State lua_State;
typedef double lua_Number;
typedef long long lua_Integer;
typedef int (*lua_CFunction)(lua_State *L);
typedef struct luaL_Reg { const char *name; lua_CFunction func; } luaL_Reg;
typedef struct luaL_Buffer { char *b; lua_State *L; } luaL_Buffer;
#endif
`;

export const cApi: LinkBridge = {
  name: "lua-c-api",
  languages: ["lua", "c"],
  headers: { "lua.h": HEADER, "lauxlib.h": HEADER, "lualib.h": HEADER },
  connect(linker) {
    const lua = linker.rulesOf("lua");
    if (!(lua instanceof DefaultRules)) return;
    const c = new CInterface(linker, lua.language);
    const stack = new Stack(lua, c);
    new Bindings(lua, c, stack).connect();
    defineFunctions(lua, stack);
  },
};
