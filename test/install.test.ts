/** The package as its users get it: installed outside the checkout, with nothing of the workspaces in reach. */
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { MAIN_VERSION, problemWithPython } from "../scripts/pythons/environments.ts";
import { CART, CART_FIX } from "./support/bugs.ts";
import { folderWith, writeFiles } from "./support/folders.ts";
import { CHECKOUT, INSTALL, INSTALL_TIMEOUT, pack, run, TSC } from "./support/packages.ts";
import { PYTEST, SHOP } from "./support/suites.ts";

const CONSUMER = {
  "package.json": JSON.stringify({ private: true, type: "module" }),
  "tsconfig.json": JSON.stringify({
    compilerOptions: { strict: true, module: "NodeNext", target: "ES2022", skipLibCheck: false },
    files: ["main.ts", "mend.ts"],
  }),
  "main.ts": `
    import { buildDTG } from "dtg-sdk";
    import { ask } from "dtg-sdk/agent";

    const graph = await buildDTG({ root: "orders", jobs: 2 });
    const verdicts: ("found" | "none" | "unknown")[] = ["ref", "body"].map(
      (name) => graph.flow({ from: \`param:handle_order.\${name}\`, to: "handle_order.key" }).verdict,
    );
    const { verdict } = await ask(graph, "source-to-sink", { from: "param:twice.x", to: "twice.x" });
    console.log(verdicts.join(), verdict);

    // @ts-expect-error The types must be real ones, not \`any\`.
    export const misuse = () => graph.flow({ from: 1 });
  `,
  "mend.ts": `
    import { buildDTG } from "dtg-sdk";
    import { type Model, type RepairStatus, repair } from "dtg-sdk/repair";

    const replies = ${JSON.stringify(CART_FIX)};
    const model: Model = { name: "own", complete: async () => ({ text: replies.shift() ?? "" }) };
    const graph = await buildDTG({ root: "cart" });
    const result = await repair({ graph, model, report: "line_total is too high", test: process.argv.slice(2) });
    const status: RepairStatus = result.status;
    console.log(status, result.patch?.files.join());

    // @ts-expect-error The types must be real ones, not \`any\`.
    export const misuse = () => repair({ graph, model, report: "", policy: "random" });
  `,
  // Needs the C grammar.
  "orders/native.c": "int twice(int x) { return 2 * x; }\n",
  // Enough source to start a worker, which warns on standard error if it cannot run.
  "orders/padding.py": `# ${"-".repeat(600_000)}\n`,
};

/** What a commit of the working tree would hold. */
function copyOfSources(): string {
  const copy = folderWith({});
  const { stdout } = run(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of stdout.split("\0")) {
    if (file !== "" && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(copy, file));
  }
  return copy;
}

function expectEnginesToBeOptional(consumer: string): void {
  const dtg = join(consumer, "node_modules/.bin/dtg");
  const exporting = (format: string) => [
    "export",
    join(consumer, "orders"),
    "--format",
    format,
    "-o",
    join(consumer, "graph.db"),
  ];
  const failure = (format: string) => spawnSync(dtg, exporting(format), { cwd: consumer, encoding: "utf8" });
  expect(failure("kuzu")).toMatchObject({ status: 1, stderr: expect.stringContaining("npm install kuzu@0.11.3") });
  expect(failure("ladybug").stderr).toContain("npm install @ladybugdb/core");

  // An analysed project's own copy is run only if the user names its folder.
  const analysed = folderWith({ "src/a.py": "", "node_modules/kuzu/index.js": 'throw new Error("it ran");' });
  const within = (DTG_PACKAGES_DIR?: string) =>
    spawnSync(dtg, ["export", "src", "--format", "kuzu", "-o", "graph.db"], {
      cwd: analysed,
      env: { ...process.env, DTG_PACKAGES_DIR },
      encoding: "utf8",
    }).stderr;
  expect(within()).toMatch(/is not installed.*DTG_PACKAGES_DIR/);
  expect(within(".")).toContain("it ran");

  writeFiles(consumer, { "node_modules/kuzu/package.json": '{ "main": "index.js" }' });
  expect(failure("kuzu").stderr).toContain("its install script has not run. Run: npm rebuild kuzu");
  writeFiles(consumer, { "node_modules/kuzu/index.js": 'throw new Error("wrong platform");' });
  expect(failure("kuzu").stderr).toContain("does not load: wrong platform. Run: npm rebuild kuzu");

  // The checkout stands for a project that has an engine, which this copy of dtg lacks.
  run(CHECKOUT, dtg, ...exporting("ladybug"));
  expect(readFileSync(join(consumer, "graph.db"), "latin1")).toMatch(/^LBUG/);
}

function expectToTraceTests(consumer: string): void {
  const dtg = (...args: string[]) => run(join(consumer, "shop"), join(consumer, "node_modules/.bin/dtg"), ...args);
  writeFiles(join(consumer, "shop"), SHOP);
  const { stdout } = dtg("observe", "--", ...PYTEST);
  expect(stdout).toContain("3 tests: 2 passed, 1 failed");
  expect(stdout).toContain("shop.apply -> shop.double");
  const flow = dtg("flow", "param:apply.value", "param:double.number", "--test", "test_shop.py::test_apply");
  expect(flow.stdout).toMatch(/^found/);
}

function expectProvidersToBeOptional(consumer: string): void {
  const [dtg, cart] = [join(consumer, "node_modules/.bin/dtg"), join(consumer, "cart")];
  writeFiles(cart, CART);
  expect(["ai", "@ai-sdk"].filter((name) => existsSync(join(consumer, "node_modules", name)))).toEqual([]);
  expect(run(cart, dtg, "locate", "--issue", "issue.md").stdout).toContain("line_total");
  const flags = [
    "--issue",
    "issue.md",
    "--test",
    "pytest",
    "--model",
    "local",
    "--base-url",
    "http://model.invalid/v1",
  ];
  expect(spawnSync(dtg, ["repair", ...flags], { cwd: cart, encoding: "utf8" })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("npm install ai@6 @ai-sdk/openai-compatible@2"),
  });
  if (problemWithPython(MAIN_VERSION)) return;
  expect(run(consumer, process.execPath, "mend.js", ...PYTEST).stdout).toBe("fixed cart.py\n");
}

function expectToWorkWhenInstalledFrom(source: string): void {
  const consumer = folderWith(CONSUMER);
  cpSync(join(CHECKOUT, "examples/orders"), join(consumer, "orders"), { recursive: true });
  run(consumer, "npm", ...INSTALL, source);

  const exported = JSON.parse(run(consumer, join(consumer, "node_modules/.bin/dtg"), "export", "orders").stdout);
  expect(exported.edges).toContainEqual(expect.objectContaining({ plane: "call", label: "tidy" }));
  expect(exported.nodes).toContainEqual(expect.objectContaining({ name: "twice.x" }));

  expectEnginesToBeOptional(consumer);
  if (!problemWithPython(MAIN_VERSION)) expectToTraceTests(consumer);

  run(consumer, process.execPath, TSC);
  // The program never closes its graph, and must end all the same.
  expect(run(consumer, process.execPath, "main.js")).toEqual({ stdout: "found,none found\n", stderr: "" });
  expectProvidersToBeOptional(consumer);

  const shipped = [
    "schemas",
    "schemas/dtg.config.schema.json",
    "LICENSE",
    "dist/tracer/sitecustomize.py",
    "dist/tree-sitter-python.LICENSE",
    "dist/tree-sitter-c.LICENSE",
    "dist/cypher-grammar.LICENSE",
  ];
  const present = [...shipped, "packages"].filter((path) => existsSync(join(consumer, "node_modules/dtg-sdk", path)));
  expect(present).toEqual(shipped);
}

test("it works when installed from npm pack", { timeout: INSTALL_TIMEOUT }, () => {
  expectToWorkWhenInstalledFrom(pack(CHECKOUT, folderWith({})));
});

test("it works when installed from a git URL", { timeout: INSTALL_TIMEOUT }, () => {
  const repository = copyOfSources();
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", ...identity, "commit", "-m", "Snapshot");
  expectToWorkWhenInstalledFrom(`git+${pathToFileURL(repository)}`);
});
