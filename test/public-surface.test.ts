/** Whatever is listed here must keep working in every later release. */
import * as repair from "@dtg/repair";
import * as sdk from "@dtg/sdk";
import * as agent from "@dtg/sdk/agent";
import * as frontend from "@dtg/sdk/frontend";
import * as testing from "@dtg/sdk/testing";
import { expect, expectTypeOf, test } from "vitest";
import { graphOf, ORDERS } from "./support/graphs.ts";

function membersOf(value: object): string[] {
  if (value === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(value), ...membersOf(Object.getPrototypeOf(value))];
}

test("the package exports these values and no others", () => {
  expect(Object.keys(sdk).sort()).toEqual([
    "DtgError",
    "buildDTG",
    "checkDatabase",
    "checkDestination",
    "checkGraph",
    "checkNeo4j",
    "checkNeo4jCsv",
    "loadDTG",
    "reviseFile",
    "runCommand",
    "runTests",
    "writeDatabase",
    "writeDot",
    "writeHtml",
    "writeJson",
    "writeNdjson",
    "writeNeo4j",
    "writeNeo4jCsv",
    "writeProtobuf",
  ]);
});

test("the plug-ins in BuildOptions are objects, which a program may read back", () => {
  expectTypeOf<sdk.BuildOptions["frontends"]>().toEqualTypeOf<readonly sdk.Frontend[] | undefined>();
  expectTypeOf<sdk.BuildOptions["bridges"]>().toEqualTypeOf<readonly sdk.Bridge[] | undefined>();
  expectTypeOf<sdk.BuildOptions>().toExtend<sdk.BuildRequest>();
});

test("dtg-sdk/agent exports these values and no others", () => {
  expect(Object.keys(agent).sort()).toEqual([
    "Investigation",
    "Navigator",
    "ask",
    "catalogue",
    "checkCall",
    "countTokens",
    "explain",
    "formatAnswer",
    "locatePackages",
    "replay",
    "searchTerms",
    "serveMcp",
    "stateFolder",
  ]);
});

test("dtg-sdk/repair exports these values and no others", () => {
  expect(Object.keys(repair).sort()).toEqual([
    "ModelError",
    "formatRepair",
    "locate",
    "openModel",
    "repair",
    "repairBatch",
  ]);
});

test("dtg-sdk/repair names the types of what its functions take and give", () => {
  expectTypeOf(repair.locate).parameter(1).toEqualTypeOf<repair.LocateOptions>();
  expectTypeOf(repair.locate).returns.resolves.items.toEqualTypeOf<repair.Suspect>();
  expectTypeOf<repair.Suspect["evidence"][number]>().toEqualTypeOf<repair.Evidence>();

  expectTypeOf(repair.openModel).toEqualTypeOf<(options: repair.ModelOptions) => Promise<repair.Model>>();
  expectTypeOf<repair.Model["complete"]>().toEqualTypeOf<(prompt: repair.Prompt) => Promise<repair.Reply>>();
  expectTypeOf<repair.Prompt["messages"][number]>().toEqualTypeOf<repair.Message>();
  expectTypeOf<repair.ModelError["fault"]>().toEqualTypeOf<repair.ModelFault>();

  expectTypeOf(repair.repair).toEqualTypeOf<(options: repair.RepairOptions) => Promise<repair.RepairResult>>();
  expectTypeOf<{ budget: repair.RepairBudget; onProgress: (event: repair.RepairEvent) => void }>().toExtend<
    Partial<repair.RepairOptions>
  >();
  expectTypeOf<repair.RepairResult>().toExtend<{
    status: repair.RepairStatus;
    patch: repair.Patch | null;
    baseline: repair.RepairBaseline | null;
    attempts: readonly repair.RepairAttempt[];
    cost: repair.RepairCost;
  }>();
  expectTypeOf<repair.RepairBaseline["targets"][number]>().toEqualTypeOf<repair.TestResult>();

  expectTypeOf(repair.repairBatch).toEqualTypeOf<(options: repair.BatchOptions) => Promise<repair.BatchResult>>();
  expectTypeOf<repair.BatchResult["outcomes"][number]>().toEqualTypeOf<repair.InstanceOutcome>();
  expectTypeOf<Required<repair.BatchOptions>["onProgress"]>().parameter(0).toEqualTypeOf<repair.BatchEvent>();
});

test("dtg-sdk/testing exports these values and no others", () => {
  expect(Object.keys(testing).sort()).toEqual([
    "checkCase",
    "checkCases",
    "checkFlow",
    "checkUnit",
    "describeUnit",
    "findCases",
    "lowerFile",
    "lowerText",
    "printUnit",
  ]);
});

test("a graph has these members and no others", async () => {
  const members = new Set(membersOf(await graphOf({ "orders.py": ORDERS })));
  members.delete("constructor");
  expect([...members].sort()).toEqual([
    "addRun",
    "alias",
    "bindings",
    "blocks",
    "boundaries",
    "cacheFolder",
    "calls",
    "classes",
    "close",
    "coverage",
    "diagnostics",
    "edges",
    "files",
    "flow",
    "functions",
    "lineage",
    "nodes",
    "observe",
    "overlayFile",
    "root",
    "saveOverlay",
    "select",
    "slice",
    "sourceText",
    "stats",
    "tests",
    "toGraphlib",
    "update",
    "watch",
    "withOnlyRun",
  ]);
});

test("dtg-sdk/frontend exports these values and no others", () => {
  expect(Object.keys(frontend).sort()).toEqual(
    `Access BasicType Body CInterface CallForm DefaultRules FAR FunctionBuilder INTERFACE_VERSION LINK_LIMITS
    Literal NEARBY NONE NOTHING NameScope Op Outcome Phase SPREAD SPREAD_KEYWORDS Step Sureness UNKNOWN UNSET
    UnitBuilder WIDENED addLength addTo append applyModel argumentValues bindParameter callDeclared callOutside
    defineFrontend fillSequence fits hasSharedFields inherits integerOf invoke isDecoration isNull isSequence
    isVague makeClass memo operandValue ownerOf reportLostCall setLength shortName spanOf spread typeOf
    watchLength watchLengths whenBasesKnown withReceiver`.split(/\s+/),
  );
});
