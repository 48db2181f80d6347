import { defineFrontend, Literal } from "dtg-sdk/frontend";
import { cApi } from "./c-api/index.ts";
import { models } from "./models.ts";
import { LuaRules } from "./rules.ts";
import { lowerBlock } from "./statements.ts";

export default defineFrontend({
  interfaceVersion: 1,
  name: "lua",
  version: "0.1.0",
  module: import.meta.url,
  suffixes: [".lua"],
  grammar: "lua",
  walk: (root, code) => lowerBlock(code, root),
  isTrue: ({ literal, text }) => literal !== Literal.null && !(literal === Literal.boolean && text === "false"),
  rules: (linker, language) => new LuaRules(linker, language),
  models,
  bridges: [cApi],
});
