/** The ways in which ctypes comes by a library or a function pointer. */
import { NOTHING } from "@dtg/core/kit";
import { readNamedMember } from "@dtg/lang-python";
import { stringOf } from "./data.ts";
import type { Libraries } from "./library.ts";
import { LOADERS, Types } from "./models.ts";
import { UNNAMED } from "./origin.ts";

export function defineCtypes(libraries: Libraries): void {
  const { py } = libraries;
  const { keys } = py.linker;
  for (const name of LOADERS) py.library.replace(name, (site, _, result) => result && libraries.load(site, result));
  py.library.replace(`${Types.loader}.__getattr__`, (site, { positional: [name] }, result) => {
    if (!name || !result) return;
    site.watch(name, (object) => {
      const text = stringOf(object);
      site.add(result, text === undefined ? libraries.of(UNNAMED) : libraries.named(text));
    });
  });
  py.library.replace(`${Types.prototype}.__call__`, (site, { positional: [target] }, result) => {
    if (!target || !result) return;
    site.watch(target, (object) => {
      if (object === NOTHING || object.kind !== "data" || object.type !== py.types.tuple) {
        site.copy(object === NOTHING ? target : site.narrow(target, object), result);
        return;
      }
      // `prototype(("name", library))`
      const [name, library] = ["name", "library"].map((tag) => site.temporary(tag));
      site.load(target, keys.position(0), name, object);
      site.load(target, keys.position(1), library, object);
      if (site.first(0)) readNamedMember(py, site.sub("symbol"), library, name, result);
    });
  });
}
