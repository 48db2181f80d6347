import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ENGINE_NAMES, ENGINES, EngineError, EngineProcess } from "@dtg/export";
import { expect, onTestFinished, test } from "vitest";
import { databaseOf, reading, valuesOf } from "./support/databases.ts";
import { folderWith } from "./support/folders.ts";
import { graphOf, ORDERS } from "./support/graphs.ts";

const ENDLESS = "UNWIND range(1, 1000000) AS a UNWIND range(a, a + 1000000) AS b RETURN max(a * b)";

test.for(ENGINE_NAMES)("a reader of %s answers in order, survives errors, and can be stopped", async (engine) => {
  const database = await reading(await databaseOf(await graphOf({ "orders.py": ORDERS }), engine));
  await expect(database.query("MATCH (s:State) DETACH DELETE s")).rejects.toThrow(/read-only/);
  await expect(database.query("RETURN 1; RETURN 2")).rejects.toThrow(EngineError);
  const answers = await Promise.all([1, 2, 3].map((n) => valuesOf(database, "RETURN $n + 1, 'install'", { n })));
  expect(answers).toEqual([2, 3, 4].map((n) => [[n, "install"]]));

  const endless = expect(database.query(ENDLESS)).rejects.toMatchObject({ code: "closed" });
  await database.stop();
  await endless;
  await expect(database.query("RETURN 1")).rejects.toThrow("has been stopped");
});

test("no statement downloads an extension", async () => {
  let requests = 0;
  const server = createServer((_, response) => response.writeHead(404).end(String(++requests))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const from = `FROM 'http://127.0.0.1:${(server.address() as AddressInfo).port}/'`;
  const database = await reading(await databaseOf(await graphOf({ "orders.py": ORDERS }), "ladybug"));
  for (const start of ["INSTALL", "/* a */ force install", "// a\nPROFILE INSTALL"]) {
    await expect(database.query(`${start} httpfs ${from}`)).rejects.toThrow("installs no extension");
  }
  expect(requests).toBe(0);
});

test("an engine that crashes is an error, and no more", async () => {
  const folder = folderWith({
    "crash.cjs": 'exports.Database = function () { process.kill(process.pid, "SIGKILL"); };',
  });
  const database = await EngineProcess.start({ ...ENGINES.kuzu, package: `${folder}/crash.cjs` });
  await expect(database.open("any", { readOnly: true })).rejects.toThrow("the process that runs Kùzu ended (SIGKILL)");
});
