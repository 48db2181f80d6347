/** A test id may come from a model that has read anything. It is let through only if it names tests of the project. */
import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join, relative, resolve, sep } from "node:path";
import { DtgError } from "@dtg/core";
import { definitionsIn, isDotted, unknownTest } from "./near-tests.ts";

/** Ids of parametrised tests run to some hundreds of characters. */
const MAX_LENGTH = 4096;

interface Setting {
  readonly root: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function refuse(reason: string): never {
  throw new DtgError("usage", `the test id is refused: ${reason}`);
}

/** Whether it is there. Throws if it leads out of the project, as written or by a link. */
function isProjectPath(path: string, { root }: Setting): boolean {
  if (!isWithin(root, path) || (existsSync(path) && !isWithin(realpathSync(root), realpathSync(path))))
    refuse("it leads out of the project");
  return existsSync(path);
}

/** unittest imports a dotted name and calls whatever it finds there, so `tests.test_a.os.abort` must not pass. */
function namesProjectTests(id: string, setting: Setting): boolean {
  const { root, cwd, env } = setting;
  const parts = id.split(".");
  const bases = [".", ...(env.PYTHONPATH?.split(delimiter) ?? []), "src"].map((base) => resolve(cwd, base));
  for (const base of bases.filter((one) => isWithin(root, one))) {
    for (let length = parts.length; length > 0; length--) {
      const module = join(base, ...parts.slice(0, length));
      const file = [join(module, "__init__.py"), `${module}.py`].find((one) => isProjectPath(one, setting));
      if (!file) continue;
      const rest = parts.slice(length);
      const classes = definitionsIn(file).flatMap(({ names, isClass }) => (isClass ? names.join(".") : []));
      // A method may be inherited, so only its class is looked for.
      return rest.length === 0 || [rest, rest.slice(0, -1)].some((names) => classes.includes(names.join(".")));
    }
  }
  return false;
}

export function checkTestId(id: string, setting: Setting): void {
  if (id.length > MAX_LENGTH) refuse(`it is longer than ${MAX_LENGTH} characters`);
  if (/[\p{Cc}\u2028\u2029]/u.test(id)) refuse("it holds a line break or another control character");
  if (/^\s*[-@]/.test(id)) refuse(`a test runner would read '${id}' as an option or as a file of options`);
  const [path] = id.split(/::|\[/, 1);
  const isPath = () => path !== "" && isProjectPath(resolve(setting.cwd, path), setting);
  const isName = /^\p{ID_Continue}+$/u.test(id);
  const isKnown = isDotted(id)
    ? namesProjectTests(id, setting)
    : isPath() || (isName && namesProjectTests(id, setting));
  if (!isKnown) throw unknownTest(id, setting.cwd);
}
