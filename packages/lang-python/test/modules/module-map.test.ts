import { describe, expect, test } from "vitest";
import { ModuleMap, type PythonModule } from "../../src/modules/index.ts";
import { importOf, programOf, type Tree } from "./programs.ts";

function mapOf(tree: Tree, rootName?: string) {
  const map = new ModuleMap(programOf(tree, rootName));
  const resolve = (importer: string, text: string) => {
    const { module, level } = importOf(text);
    return map.resolve(importer, module, level);
  };
  const fileOf = (importer: string, text: string) => resolve(importer, text)?.file;
  return { map, resolve, fileOf, names: Object.keys(tree).map((file) => map.of(file).name) };
}

describe("layouts", () => {
  test("flat", () => {
    const { map, names, resolve } = mapOf({ "main.py": [], "shop/__init__.py": [], "shop/cart.py": [] });
    expect(names).toEqual(["main", "shop", "shop.cart"]);
    expect(map.of("main.py")).toEqual({ name: "main", file: "main.py", isPackage: false, inPackage: false });
    expect(map.of("shop/__init__.py")).toMatchObject({ isPackage: true, inPackage: true });
    expect(resolve("main.py", "shop.cart")).toBe(map.of("shop/cart.py"));
    expect(map.child(map.of("shop/__init__.py"), "cart")).toBe(map.of("shop/cart.py"));
    expect(map.child(map.of("main.py"), "shop")).toBeUndefined();
    expect(resolve("main.py", "shop.missing")).toBeUndefined();
  });

  test.each(["src", "lib"])("%s/", (folder) => {
    const { names, fileOf } = mapOf({
      [`${folder}/shop/__init__.py`]: [],
      [`${folder}/one.py`]: [],
      "tests/test_a.py": [],
    });
    expect(names).toEqual(["shop", "one", "tests.test_a"]);
    expect(fileOf("tests/test_a.py", "shop")).toBe(`${folder}/shop/__init__.py`);
    expect(fileOf("tests/test_a.py", "one")).toBe(`${folder}/one.py`);
  });

  test("a lib/ that is imported by name is a package", () => {
    expect(mapOf({ "main.py": ["lib.text"], "lib/text.py": [] }).names).toEqual(["main", "lib.text"]);
  });

  test("a stray __init__.py in src/ does not hide its packages", () => {
    const { fileOf } = mapOf({ "src/__init__.py": [], "src/shop/__init__.py": [], "tests/test_a.py": ["shop"] });
    expect(fileOf("tests/test_a.py", "shop")).toBe("src/shop/__init__.py");
  });

  test("a package wins over a module, and a module over a bare folder", () => {
    const { fileOf } = mapOf({ "main.py": [], "a.py": [], "a/__init__.py": [], "b.py": [], "b/c.py": [] });
    expect([fileOf("main.py", "a"), fileOf("main.py", "b")]).toEqual(["a/__init__.py", "b.py"]);
  });

  test("a folder without __init__.py inside a package is part of it", () => {
    const { names, fileOf } = mapOf({ "app/__init__.py": [], "app/jobs/send.py": [] });
    expect(names).toEqual(["app", "app.jobs.send"]);
    expect(fileOf("app/__init__.py", "app.jobs.send")).toBe("app/jobs/send.py");
  });

  test("of several projects' packages, the nearest wins", () => {
    const { names, fileOf } = mapOf({
      "api/src/common/__init__.py": [],
      "web-app/common/__init__.py": [],
      "tools/src/shared/__init__.py": [],
      "api/tests/test_a.py": [],
      "web-app/main.py": [],
    });
    expect(names).toEqual(["common", "common", "shared", "api.tests.test_a", "main"]);
    expect(fileOf("api/tests/test_a.py", "common")).toBe("api/src/common/__init__.py");
    expect(fileOf("web-app/main.py", "common")).toBe("web-app/common/__init__.py");
    expect(fileOf("web-app/main.py", "shared")).toBe("tools/src/shared/__init__.py");
  });
});

describe("the root", () => {
  test("is a package if it has an __init__.py", () => {
    const { names, fileOf } = mapOf({ "__init__.py": [".cart"], "cart.py": [] }, "shop");
    expect(names).toEqual(["shop", "shop.cart"]);
    expect(fileOf("__init__.py", "shop.cart")).toBe("cart.py");
  });

  test("is no package if its files import each other by bare names", () => {
    const { map, fileOf } = mapOf({ "__init__.py": [], "main.py": ["helper"], "helper.py": [] }, "shop");
    expect(map.of("main.py").name).toBe("main");
    expect(fileOf("main.py", "helper")).toBe("helper.py");
  });

  test("is no package if it is a checkout with a stray __init__.py", () => {
    expect(mapOf({ "__init__.py": [], "shop/__init__.py": [] }, "shop").map.of("shop/__init__.py").name).toBe("shop");
  });

  test("takes its full name from imports", () => {
    const { names, fileOf } = mapOf({ "__init__.py": [], "a.py": ["acme.db:b", "acme.conf"], "b.py": [] }, "db");
    expect(names).toEqual(["acme.db", "acme.db.a", "acme.db.b"]);
    expect([fileOf("a.py", "acme.db.b"), fileOf("a.py", "acme.conf")]).toEqual(["b.py", undefined]);
  });

  test("may be a namespace package", () => {
    expect(mapOf({ "a.py": [".:b"], "b.py": [] }, "shop").names).toEqual(["shop.a", "shop.b"]);
  });

  test("may be one file", () => {
    expect(mapOf({ "tool.py": ["os"] }, "bin").names).toEqual(["tool"]);
  });
});

describe("namespace packages", () => {
  test("a plain folder becomes one when an import reaches it", () => {
    const { map, names, resolve } = mapOf({ "main.py": ["nest:imported"], "nest/imported.py": [], "bin/run.py": [] });
    expect(names).toEqual(["main", "nest.imported", "bin.run"]);
    expect(resolve("main.py", "nest")).toEqual({ name: "nest", isPackage: true, inPackage: true });
    expect([map.of("nest/imported.py").inPackage, map.of("bin/run.py").inPackage]).toEqual([true, false]);
  });

  test("portions in several source roots make one package", () => {
    const [pay, ship] = ["pay/src/acme/pay/__init__.py", "ship/src/acme/ship.py"];
    const { map, names, resolve, fileOf } = mapOf({ [pay]: [], [ship]: [] });
    expect(names).toEqual(["acme.pay", "acme.ship"]);
    const acme = resolve(pay, "acme") as PythonModule;
    expect(resolve(ship, "acme")).toBe(acme);
    expect(resolve(ship, ".")).toBe(acme);
    expect(map.child(acme, "ship")?.file).toBe(ship);
    expect(fileOf(ship, ".pay")).toBe(pay);
  });

  test("a portion in another flat project is found by the import", () => {
    const { map, fileOf } = mapOf({ "one/acme/pay/__init__.py": [], "two/main.py": ["acme.pay"] });
    expect(fileOf("two/main.py", "acme.pay")).toBe("one/acme/pay/__init__.py");
    expect(map.of("one/acme/pay/__init__.py").name).toBe("acme.pay");
  });

  test("folders that repeat each other's modules stay apart", () => {
    const { fileOf } = mapOf({
      "a/main.py": ["util.io"],
      "a/util/io.py": [],
      "b/main.py": ["util.io"],
      "b/util/io.py": [],
    });
    expect([fileOf("a/main.py", "util.io"), fileOf("b/main.py", "util.io")]).toEqual(["a/util/io.py", "b/util/io.py"]);
  });
});

describe("who sees what", () => {
  test("scripts and tests see their siblings, and nobody else does", () => {
    const { fileOf } = mapOf({ "main.py": [], "tools/run.py": ["helper"], "tools/helper.py": [] });
    expect([fileOf("tools/run.py", "helper"), fileOf("main.py", "helper")]).toEqual(["tools/helper.py", undefined]);
  });

  test("a package's module does not take a sibling for a third party's", () => {
    const { fileOf } = mapOf({ "app/__init__.py": [".redis"], "app/redis.py": ["redis"], "app/cache.py": ["redis"] });
    expect([fileOf("app/redis.py", "redis"), fileOf("app/cache.py", "redis")]).toEqual([undefined, undefined]);
  });

  test("a file named like a standard module shadows it only for its neighbours", () => {
    const { fileOf } = mapOf({
      "app/__init__.py": [],
      "app/json.py": [],
      "other/json/__init__.py": [],
      "logging/setup_logs.py": [],
      "tools/json.py": [],
      "tools/sys.py": [],
      "tools/run.py": [],
    });
    expect(fileOf("app/__init__.py", "json")).toBeUndefined();
    expect(fileOf("app/__init__.py", "logging.setup_logs")).toBeUndefined();
    expect([fileOf("tools/run.py", "json"), fileOf("tools/run.py", "sys")]).toEqual(["tools/json.py", undefined]);
  });

  test("a package among test fixtures is not offered to the product", () => {
    const { fileOf } = mapOf({ "app.py": ["yaml"], "tests/data/yaml/__init__.py": [], "tests/test_a.py": [] });
    expect([fileOf("app.py", "yaml"), fileOf("tests/test_a.py", "yaml")]).toEqual([
      undefined,
      "tests/data/yaml/__init__.py",
    ]);
  });

  test("relative imports climb from the importer's package", () => {
    const { fileOf, resolve } = mapOf({ "a/__init__.py": [], "a/x.py": [], "a/b/__init__.py": [], "a/b/y.py": [] });
    expect(fileOf("a/b/y.py", ".")).toBe("a/b/__init__.py");
    expect(fileOf("a/b/__init__.py", ".y")).toBe("a/b/y.py");
    expect(fileOf("a/b/y.py", "..x")).toBe("a/x.py");
    expect(resolve("a/b/y.py", "....x")).toBeUndefined();
  });

  test("code wins over stubs, and stubs fill in for missing code", () => {
    const { map, fileOf } = mapOf({
      "pkg/__init__.py": [],
      "pkg/a.py": [],
      "pkg/a.pyi": [],
      "pkg/b.pyi": [],
      "pkg-stubs/__init__.pyi": [],
      "pkg-stubs/c.pyi": [],
    });
    const files = ["pkg", "pkg.a", "pkg.b", "pkg.c"].map((name) => fileOf("pkg/a.py", name));
    expect(files).toEqual(["pkg/__init__.py", "pkg/a.py", "pkg/b.pyi", "pkg-stubs/c.pyi"]);
    expect(map.of("pkg/a.pyi")).toBe(map.of("pkg/a.py"));
    expect(map.of("pkg-stubs/c.pyi").name).toBe("pkg.c");
  });

  test("the project comes before libraries, and libraries come in order", () => {
    const { map, fileOf } = mapOf({
      "main.py": [],
      "a.py": [],
      ".lib1/a.py": [],
      ".lib1/b.py": [],
      ".lib2/b.py": [],
      ".lib2/src/acme/c.py": [],
    });
    const files = ["a", "b", "acme.c"].map((name) => fileOf("main.py", name));
    expect(files).toEqual(["a.py", ".lib1/b.py", ".lib2/src/acme/c.py"]);
    expect(fileOf(".lib1/b.py", "a")).toBe("a.py");
    expect(map.of(".lib2/src/acme/c.py").name).toBe("acme.c");
  });
});
