import { expect, test } from "vitest";
import { libraryImports } from "../../src/modules/index.ts";
import { programOf, type Tree } from "./programs.ts";

/** What the tree's first file, by path, needs from a library that has `available`. */
function needed(tree: Tree, available: readonly string[]): string[] {
  const program = programOf(tree);
  return libraryImports(program.files[0], program, (path) => available.includes(path));
}

test("an import needs each package on its way, and a member that is a submodule", () => {
  const wanted = ["net/__init__.py", "net/util/__init__.py", "net/util/url.py"];
  expect(needed({ "main.py": ["net.util:url"] }, [...wanted, "net/unused.py"])).toEqual(wanted);
});

test("the project and the standard library are not looked for", () => {
  expect(needed({ "main.py": ["json", "net"], "net.py": [] }, ["json.py", "net.py"])).toEqual([]);
});

test("a namespace package goes on in a library", () => {
  const tree = { "src/acme/a.py": ["acme:b", "acme:c"], "src/acme/b.py": [] };
  expect(needed(tree, ["acme/b.py", "acme/c.py"])).toEqual(["acme/c.py"]);
});

test("only a library's own relative imports lead into it", () => {
  const available = ["net/__init__.py", "net/errors.py", "errors.py"];
  expect(needed({ ".lib1/net/util/url.py": ["..errors"] }, available)).toEqual(["net/__init__.py", "net/errors.py"]);
  expect(needed({ "net/url.py": [".errors"] }, available)).toEqual([]);
});

test("stubs are read only in place of code", () => {
  const available = ["a.py", "a.pyi", "b.pyi", "c-stubs/__init__.pyi"];
  expect(needed({ "main.py": ["a", "b", "c"] }, available)).toEqual(["a.py", "b.pyi", "c-stubs/__init__.pyi"]);
});

test("a checkout with a src/ layout serves as a library", () => {
  expect(needed({ "main.py": ["net"] }, ["src/net/__init__.py"])).toEqual(["src/net/__init__.py"]);
});
