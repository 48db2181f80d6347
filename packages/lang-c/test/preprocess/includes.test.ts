import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Cache } from "../../src/preprocess/cache.ts";
import { type Environment, type Preprocessed, preprocess } from "../../src/preprocess/index.ts";
import { parseSource } from "../../src/preprocess/source.ts";
import { Unit } from "../../src/preprocess/unit.ts";
import { c, conditionsOf, encode, environmentOf, guarded, reasons, run, spelled } from "./support.ts";

describe("include search", () => {
  const from = (include: string, paths: readonly string[], options: Partial<Environment> = {}) =>
    preprocess(
      "src/a/main.c",
      encode(`#include ${include}`),
      environmentOf(Object.fromEntries(paths.map((path) => [path, "x"])), options),
    );

  it("tries the includer's folder, the include folders, and then the nearest path", () => {
    const paths = ["src/a/x.h", "inc/x.h", "src/b/x.h", "lib/x.h"];
    const found = paths.map((_, i) => from('"x.h"', paths.slice(i), { includeFolders: ["inc"] }).included);
    expect(found.flat()).toEqual(paths);
  });

  it("normalises paths, and matches whole components", () => {
    expect(from('"../b/./x.inc"', ["src/b/x.inc"]).included).toEqual(["src/b/x.inc"]);
    expect(from("<b/x.h>", ["lib/x.h", "far/b/x.h"]).included).toEqual(["far/b/x.h"]);
  });

  it("does not guess at standard headers", () => {
    expect(from("<stdint.h>", ["compat/stdint.h"])).toMatchObject({ missing: ["stdint.h"], diagnostics: [] });
    expect(from("<stdint.h>", ["compat/stdint.h"], { includeFolders: ["compat"] }).missing).toEqual([]);
  });

  it("falls back on a substitute, and lists what it asked for", () => {
    const result = from('"Lib.h"', [], { substitutes: new Map([["Lib.h", "y"]]), includeFolders: ["inc"] });
    expect(result.tokens[0].at.file).toBe("<Lib.h>");
    expect(result).toMatchObject({ consulted: ["src/a/Lib.h", "inc/Lib.h"], included: [], missing: ["Lib.h"] });
  });

  it("follows #include_next, computed names and __has_include", () => {
    const files = { "a/x.h": "a\n#include_next <x.h>", "b/x.h": "b" };
    const source = "#define H <x.h>\n#if __has_include(<x.h>)\n#include H\n#endif";
    expect(guarded(run(source, files, { includeFolders: ["a", "b"] }))).toEqual(["a", "b"]);
  });
});

describe("including", () => {
  const twice = '#include "x.h"\n#include "x.h"';

  it.each(["#pragma once\nx;", "#ifndef X_H\n#define X_H\nx;\n#endif"])("honours %j", (header) => {
    expect(guarded(run(twice, { "x.h": header }))).toEqual(["x"]);
    const source = '#ifdef A\n#include "x.h"\n#endif\n#include "x.h"\n#include "x.h"';
    expect(run(source, { "x.h": header }).tokens.filter(({ text }) => text === "x")).toHaveLength(2);
  });

  it("reads a header again with other macros", () => {
    const source = '#define N a\n#include "t.def"\n#undef N\n#define N b\n#include "t.def"';
    expect(spelled(run(source, { "t.def": "int N;" }))).toBe(c("int a; int b;"));
  });

  it("stops at a cycle that no guard ends", () => {
    const result = run('#include "a.h"\nm;', { "a.h": '#include "b.h"\na;', "b.h": '#include "a.h"\nb;' });
    expect([spelled(result), reasons(result)]).toEqual([c("b; a; m;"), ["include-cycle"]]);
  });

  it.each([
    ["include-depth", 1000, 1],
    ["include-budget", 60, 2],
  ])("stops at the %s", (reason, count, copies) => {
    const files = Array.from({ length: count }, (_, i) => [`h${i}.h`, `#include "h${i + 1}.h"\n`.repeat(copies)]);
    const result = run('#include "h0.h"\nlast', Object.fromEntries(files));
    expect([spelled(result), new Set(reasons(result))]).toEqual(["last", new Set([reason])]);
  });
});

describe("sharing", () => {
  const files = { "x.h": "#ifdef CORE\nint N;\n#endif\n#define FROM_HEADER 1" };
  const include = (environment: Environment, before: string) =>
    preprocess("main.c", encode(`${before}\n#include "x.h"\nFROM_HEADER`), environment);

  it("reuses a header's tokens and macros while those that it consults are the same", () => {
    const environment = environmentOf(files);
    const [first, second] = ["", "#define OTHER"].map((before) => include(environment, before));
    expect(second.tokens[0]).toBe(first.tokens[0]);
    expect(spelled(second)).toBe(c("int N; 1"));
    expect(spelled(include(environment, "#define N n"))).toBe(c("int n; 1"));
  });

  it("gives shared tokens the arms around the #include", () => {
    const environment = environmentOf(files);
    include(environment, "");
    expect(guarded(include(environment, "#if A"))[0]).toBe("int | A | defined(CORE)");
    expect(guarded(include(environment, ""))[0]).toBe("int | defined(CORE)");
  });

  it("notices a change to a header's header", () => {
    const changing = { "x.h": '#include "y.h"', "y.h": "old;" };
    const environment = environmentOf(changing);
    include(environment, "");
    changing["y.h"] = "young;";
    expect(include(environment, "").tokens[0].text).toBe("young");
  });

  const name = fc.constantFrom("A", "B", "C");
  const { block } = fc.letrec<{ block: string; item: string }>((tie) => ({
    block: fc.array(tie("item"), { maxLength: 4 }).map((items) => items.join("\n")),
    item: fc.oneof(
      { maxDepth: 2 },
      name.map((macro) => `int v = ${macro};`),
      fc
        .tuple(name, fc.constantFrom("1", "f()", "g(B)", "__COUNTER__"))
        .map(([macro, body]) => `#define ${macro} ${body}`),
      name.chain((macro) => fc.constantFrom(`#undef ${macro}`, `void f() { x = ${macro}; }`, "#pragma once", "{", "}")),
      fc.constantFrom("x", "y", "z").map((header) => `#include "${header}.h"`),
      fc.constantFrom("x", "y", "z").map((header) => `#include "${header}.h"`),
      fc
        .tuple(fc.constantFrom("if", "ifdef", "ifndef"), name, tie("block"), tie("block"))
        .map(([directive, macro, first, second]) => `#${directive} ${macro}\n${first}\n#else\n${second}\n#endif`),
    ),
  }));
  const described = ({ tokens }: Pick<Preprocessed, "tokens">) =>
    tokens.map(({ text, at, definedAt, arm }) => JSON.stringify([text, at, definedAt, conditionsOf(arm), arm?.group]));

  it("changes no result", () => {
    const property = fc.property(block, block, block, fc.array(block, { minLength: 6 }), (x, y, z, mains) => {
      // Headers include only later ones: where a cycle is cut is no part of the result.
      const headers = {
        "x.h": x.replaceAll("x.h", "y.h"),
        "y.h": y.replace(/[xy]\.h/g, "z.h"),
        "z.h": z.replace(/.\.h/g, "none.h"),
      };
      const environment = environmentOf(headers);
      for (const main of mains) {
        const uncached = new Unit(environment, new Cache(environment, 0));
        uncached.read(parseSource("main.c", main));
        const shared = preprocess("main.c", encode(main), environment);
        expect(described(shared)).toEqual(described(uncached.expander.output));
        expect(shared.diagnostics).toEqual([...uncached.findings.diagnostics.values()]);
        expect(shared.consulted).toEqual([...uncached.findings.consulted.keys()]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});
