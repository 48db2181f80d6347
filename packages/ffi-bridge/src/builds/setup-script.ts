/** The extensions that a Python build script declares. */
import { shortName, type Unit } from "@dtg/core/kit";
import { type Known, textsIn } from "./known.ts";
import { ANY, pathFrom, type Target } from "./target.ts";
import { Values } from "./values.ts";

/** Other files have classes named `…Extension` too, for plug-ins and the like. */
function isBuildScript({ file, imports }: Unit): boolean {
  return (
    /(?:^|\/)setup\.py$/.test(file) ||
    imports.some(({ module }) => /^(?:numpy\.)?(?:setuptools|distutils|Cython|pybind11|skbuild)/.test(module))
  );
}

export function targetsInScript(unit: Unit): Target[] {
  if (unit.language !== "python" || !isBuildScript(unit)) return [];
  const { file } = unit;
  const values = new Values(unit);
  const callsOf = (pattern: RegExp) =>
    values.calls.filter(({ body, value }) => pattern.test(shortName(body.text(value))));
  const [outer] = callsOf(/^setup$/)
    .flatMap((call) => textsIn(values.argument(call, Infinity, "ext_package")))
    .filter((name) => !name.includes(ANY));
  return callsOf(/Extension$/).flatMap((call) => {
    const isRust = call.body.text(call.value).endsWith("RustExtension");
    const { line } = call.body.span(call.value);
    const named = (names: readonly Known[]): Target[] => {
      const sources = isRust ? [] : textsIn(values.argument(call, 1, "sources")).map((path) => pathFrom(file, path));
      return textsIn(names)
        .map((name) => name.replaceAll("/", ".").replace(/^.*\*\./, ""))
        .filter((name) => /^[\w.]+$/.test(name))
        .map((name) => ({
          kind: isRust ? "rust" : "extension",
          name: outer ? `${outer}.${name}` : name,
          sources,
          file,
          line,
        }));
    };
    return values.inEachCase(() => values.argument(call, 0, isRust ? "target" : "name"), named);
  });
}
