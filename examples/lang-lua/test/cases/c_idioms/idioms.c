#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>

typedef struct {
  char text[64];
} Box;

static int box_new(lua_State *L) {
  const char *text = luaL_checkstring(L, 1);
  Box *box = lua_newuserdata(L, sizeof *box);
  snprintf(box->text, sizeof box->text, "%s", text);
  luaL_setmetatable(L, "Box");
  return 1;
}

static int box_get(lua_State *L) {
  Box *box = luaL_checkudata(L, 1, "Box");
  lua_pushstring(L, box->text);
  return 1;
}

static int box_set(lua_State *L) {
  Box *box = luaL_checkudata(L, 1, "Box");
  snprintf(box->text, sizeof box->text, "%s", luaL_checkstring(L, 2));
  return 0;
}

static int box_kind(lua_State *L) {
  lua_pushliteral(L, "box");
  return 1;
}

static int quote(lua_State *L) {
  luaL_Buffer buffer;
  const char *text = luaL_checkstring(L, 1);
  luaL_buffinit(L, &buffer);
  luaL_addchar(&buffer, '"');
  luaL_addstring(&buffer, text);
  luaL_pushresult(&buffer);
  return 1;
}

static int spell(lua_State *L) {
  luaL_Buffer buffer;
  const char *text = luaL_checkstring(L, 1);
  luaL_buffinit(L, &buffer);
  while (*text) luaL_addchar(&buffer, *text++);
  luaL_pushresult(&buffer);
  return 1;
}

static int record(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  lua_newtable(L);
  lua_pushstring(L, name);
  lua_setfield(L, -2, "name");
  return 1;
}

static int name_of(lua_State *L) {
  lua_getfield(L, 1, "name");
  return 1;
}

static int second_name(lua_State *L) {
  lua_settop(L, 1);
  lua_getfield(L, 1, "name");
  lua_pushfstring(L, "<%s>", lua_tostring(L, 2));
  return 1;
}

static int rename_to(lua_State *L) {
  lua_pushvalue(L, 2);
  lua_setfield(L, 1, "name");
  return 0;
}

static int same(lua_State *L) {
  luaL_checkany(L, 1);
  lua_settop(L, 1);
  return 1;
}

static int fail(lua_State *L) { return luaL_error(L, "bad name %s", luaL_checkstring(L, 1)); }

static int apply(lua_State *L) {
  lua_call(L, 1, 1);
  return 1;
}

static int keep(lua_State *L) {
  lua_setfield(L, LUA_REGISTRYINDEX, "kept");
  return 0;
}

static int kept(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, "kept");
  return 1;
}

static const luaL_Reg methods[] = {{"get", box_get}, {"set", box_set}, {"kind", box_kind}, {NULL, NULL}};
static const luaL_Reg functions[] = {
    {"box", box_new}, {"spell", spell}, {"record", record}, {"name_of", name_of}, {"second_name", second_name},
    {"rename", rename_to}, {"same", same}, {"fail", fail}, {"apply", apply}, {"keep", keep}, {"kept", kept},
    {NULL, NULL}};

int luaopen_idioms(lua_State *L) {
  luaL_newmetatable(L, "Box");
  luaL_setfuncs(L, methods, 0);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
  luaL_newlib(L, functions);
  lua_pushcfunction(L, quote);
  lua_setfield(L, -2, "quote");
  lua_register(L, "quote", quote);
  return 1;
}
