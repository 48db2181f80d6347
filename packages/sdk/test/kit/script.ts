/** A frontend for much of JavaScript, to try the kit on. It has no models, and `f(name = value)` passes a keyword. */
import { DefaultRules, defineFrontend, type ImportInfo, type Unit } from "../../src/frontend.ts";
import { Lowering } from "./lowering.ts";

class ScriptRules extends DefaultRules {
  override readonly stringKeysAreMembers = true;

  override moduleName(unit: Unit): string {
    return super.moduleName(unit).replace(/\.index$/, "");
  }

  override findModule(importer: Unit, info: ImportInfo): readonly Unit[] {
    return info.level > 0 ? super.findModule(importer, info) : [];
  }
}

export const script = defineFrontend({
  interfaceVersion: 1,
  name: "script",
  suffixes: [".script"],
  grammar: "javascript",
  walk: (root, code) => new Lowering(code).body(root),
  rules: (linker, language) => new ScriptRules(linker, language),
});
