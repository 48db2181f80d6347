/** The import names of extension modules, from build files and without them. */
import { buildDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { extensionSource } from "./support/extensions.ts";
import { type Files, folderWith, writeFiles } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";

/** Two modules with one last name, in files whose paths tell nothing. */
const TWINS = {
  "app/__init__.py": "",
  "native/one.c": extensionSource("_core", "first"),
  "native/two.c": extensionSource("_core", "second"),
};
const APART = ["app.left._core first", "app.right._core second"];

async function boundIn(files: Files): Promise<string[]> {
  return [...(await graphOf(files)).bindings()].map(({ module, symbol }) => `${module} ${symbol}`);
}

test.each<[string, Files]>([
  [
    "setup.py with computed names and lists",
    {
      "setup.py": `import os
from setuptools import Extension, setup
HERE = os.path.dirname(__file__)
PACKAGE = "app"
files = []
for stem in "util one".split():
    files.append("native/" + stem + ".c")
more = [os.path.join(HERE, "native", "%s.c" % stem) for stem in ("two",)]
setup(ext_modules=[Extension(f"{PACKAGE}.left._core", files), Extension(sources=more, name=".".join([PACKAGE, "right", "_core"]))])
`,
    },
  ],
  [
    "setup.py with ext_package and patterns",
    {
      "setup.py": `from glob import glob
from setuptools import Extension, setup
setup(ext_package="app", ext_modules=[Extension("left._core", sorted(glob("native/o*.c"))), Extension("right._core", ["native/two.c"])])
`,
    },
  ],
  [
    "setup.py with a loop over a table",
    {
      "setup.py": `from setuptools import Extension, setup
TABLE = {"left": ["native/one.c"], "right": ["native/two.c"]}
setup(ext_modules=[Extension("app.{}._core".format(side), files) for side, files in TABLE.items()])
`,
    },
  ],
  [
    "setup.py with a helper",
    {
      "setup.py": `from setuptools import Extension, setup
def module(side, stem):
    return Extension("app." + side + "._core", ["native/" + stem + ".c"])
setup(ext_modules=[module("left", "one"), module("right", "two")])
`,
    },
  ],
  [
    "pyproject.toml",
    {
      "pyproject.toml": `[tool.setuptools]
ext-modules = [
  { name = "app.left._core", sources = ["native/one.c"] },
  { name = "app.right._core", sources = ["native/two.c"] },
]
`,
    },
  ],
  [
    "meson",
    {
      "native/meson.build": `py = import('python').find_installation()
sources = files('util.c')  # it's shared
sources += ['one.c']
py.extension_module('_core', sources, install: true, subdir: 'app' / 'left')
py.extension_module(
  '_core',
  sources: ['two.c'],
  subdir: 'app/right',
)
`,
    },
  ],
  [
    "CMake",
    {
      "CMakeLists.txt": `project(app C)
set(FILES native/util.c)
list(APPEND FILES "\${CMAKE_CURRENT_SOURCE_DIR}/native/one.c")
Python_add_library(_core MODULE \${FILES} WITH_SOABI) # (left
install(TARGETS _core DESTINATION \${PROJECT_NAME}/left)
add_library(other MODULE native/two.c)
set_target_properties(other PROPERTIES PREFIX "" OUTPUT_NAME _core)
install(TARGETS other LIBRARY DESTINATION \${Python_SITEARCH}/app/right)
`,
    },
  ],
])("%s names two namesakes apart", async (_, build) => {
  expect(await boundIn({ ...TWINS, ...build })).toEqual(APART);
});

test("with no build file, a module has the name of its package or of an import", async () => {
  const files = {
    "app/__init__.py": "from . import _fast\n",
    "app/left/__init__.py": "from . import _core\n",
    "app/left/core.c": extensionSource("_core", "first"),
    "app/right/__init__.py": "",
    "app/right/core.c": extensionSource("_core", "second"),
    "native/fast.c": extensionSource("_fast"),
  };
  expect(await boundIn(files)).toEqual(["app._fast run", ...APART]);
});

test("imports supply the packages that a build file leaves out", async () => {
  const files = {
    "app/__init__.py": "from app._core import run\n",
    "CMakeLists.txt": "Python3_add_library(_core MODULE core.c)\ninstall(TARGETS _core DESTINATION .)\n",
    "core.c": extensionSource("_core"),
  };
  expect(await boundIn(files)).toEqual(["app._core run"]);
});

test.each([
  ["pyproject.toml", "[project]\nname = \n", 2],
  ["pyproject.toml", "[tool.setuptools]\next-modules = [1]\n", 2],
  ["meson.build", "project('a')\nlibrary('a', [\n", 2],
  ["CMakeLists.txt", "project(a)\nadd_library(a\n", 2],
])("a broken %s is reported, and the rest is read", async (file, text, line) => {
  const graph = await graphOf({ "main.py": "import _core\n", "core.c": extensionSource("_core"), [file]: text });
  expect(graph.diagnostics).toMatchObject([{ reason: "bad-build-file", location: { file, line } }]);
  expect([...graph.bindings()]).toMatchObject([{ module: "_core" }]);
});

test("an update sees a build file change and a binary appear", async () => {
  const build = (folder: string) => ({
    "meson.build": `py.extension_module('_core', 'core.c', subdir: '${folder}')\n`,
  });
  const root = folderWith({ "app/__init__.py": "", "core.c": extensionSource("_core"), ...build("app") });
  const graph = await buildDTG({ root });
  writeFiles(root, build("app/inner"));
  await graph.update();
  expect([...graph.bindings()]).toMatchObject([{ module: "app.inner._core" }]);
  writeFiles(root, { "app/_new.abi3.so": "\0" });
  await graph.update();
  expect([...graph.boundaries()]).toMatchObject([{ module: "app._new", reason: "binary-module" }]);
});
