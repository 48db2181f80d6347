#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>

static int greet(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  const char *unused = luaL_checkstring(L, 2);
  char text[64];
  (void)unused;
  snprintf(text, sizeof text, "hello, %s", name);
  lua_pushstring(L, text);
  return 1;
}

static int give(lua_State *L, const char *text) {
  lua_pushstring(L, text);
  return 1;
}

static int first(lua_State *L) { return give(L, luaL_optstring(L, 1, "none")); }

static int version(lua_State *L) { return give(L, "1.0"); }

static const luaL_Reg functions[] = {{"greet", greet}, {"first", first}, {"version", version}, {NULL, NULL}};

int luaopen_strings(lua_State *L) {
  luaL_newlib(L, functions);
  return 1;
}
