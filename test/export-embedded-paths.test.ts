/** Nothing that was at the path of a Kùzu or Ladybug export is lost. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  watch,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ENGINE_NAMES, ENGINES, type EngineName, EngineProcess } from "@dtg/export";
import { checkDatabase, writeDatabase } from "@dtg/sdk";
import { describe, expect, onTestFinished, test } from "vitest";
import { databaseOf, reading, valuesOf } from "./support/databases.ts";
import { folderWith } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";

const COMMAND = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

const programOf = (name: string) => ({ "a.py": `def f(${name}):\n    return ${name}\n` });
const earlier = async (engine: EngineName) => databaseOf(await graphOf(programOf("old")), engine);
const parametersIn = (database: EngineProcess) =>
  valuesOf(database, "MATCH (s:State {kind: 'parameter'}) RETURN s.name");

function filesBeside(path: string): string[][] {
  const folder = dirname(path);
  return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);
}

async function writing(path: string, engine: EngineName, ...statements: string[]): Promise<EngineProcess> {
  const database = await EngineProcess.start(ENGINES[engine]);
  onTestFinished(() => database.stop());
  await database.open(path, { readOnly: false });
  for (const statement of statements) await database.query(statement);
  return database;
}

async function expectRefusal(path: string, engine: EngineName, reason: string): Promise<void> {
  const before = filesBeside(path);
  const writer = writeDatabase(await graphOf(programOf("fresh")), path, { engine });
  await expect(writer).rejects.toMatchObject({ code: "output", message: expect.stringContaining(reason) });
  // A plain comparison, since a diff of two databases would take minutes.
  expect(filesBeside(path).join() === before.join(), "the files are as they were").toBe(true);
}

describe.for(ENGINE_NAMES)("%s", (engine) => {
  test("an earlier export is replaced through a link, keeping its mode, while its reader keeps the old graph", async () => {
    const path = await earlier(engine);
    const link = join(folderWith({}), "link.db");
    symlinkSync(path, link);
    chmodSync(path, 0o640);
    const reader = await reading(path);
    await writeDatabase(await graphOf(programOf("fresh")), link, { engine });
    expect(await parametersIn(reader)).toEqual([["a.f.old"]]);
    expect(await parametersIn(await reading(path))).toEqual([["a.f.fresh"]]);
    expect([lstatSync(link).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([true, 0o640]);
    expect(readdirSync(dirname(path))).toEqual(["graph.db"]);
  });

  test("a database that dtg did not write is refused", async () => {
    const path = join(folderWith({}), "mine.db");
    await (await writing(path, engine, "CREATE NODE TABLE State(id STRING PRIMARY KEY)")).close();
    await expectRefusal(path, engine, "database that dtg did not write");
  });

  test("an export is refused once it is in use, unsaved, added to, newer or truncated", async () => {
    const path = await earlier(engine);
    const writer = await writing(path, engine);
    await expectRefusal(path, engine, "open for writing");
    await writer.query("CREATE NODE TABLE Note(id STRING PRIMARY KEY)");
    await writer.stop();
    await expectRefusal(path, engine, "graph.db.wal holds changes");
    await (await writing(path, engine)).close();
    await expectRefusal(path, engine, "tables that dtg did not write: Note");
    await (await writing(path, engine, "MATCH (e:DtgExport) SET e.schemaVersion = 2")).close();
    await expectRefusal(path, engine, "is from a newer dtg: its schema is version 2");
    for (const size of [statSync(path).size >> 1, 6]) {
      truncateSync(path, size);
      await expectRefusal(path, engine, "is damaged");
    }
  });

  test("an export is refused once a property has been added to it", async () => {
    const path = await earlier(engine);
    const additions = ["ALTER TABLE State ADD note STRING", "ALTER TABLE CALLS ADD seen INT64"];
    await (await writing(path, engine, ...additions)).close();
    await expectRefusal(path, engine, "properties that dtg did not write: State.note, CALLS.seen");
  });

  test("an export that is stopped leaves the earlier one", async () => {
    const path = await earlier(engine);
    const controller = new AbortController();
    const onTable = (name: string) => name === "CALLS" && controller.abort(new Error("enough"));
    const writer = writeDatabase(await graphOf(programOf("fresh")), path, {
      engine,
      signal: controller.signal,
      onTable,
    });
    await expect(writer).rejects.toThrow("enough");
    expect(readdirSync(dirname(path))).toEqual(["graph.db"]);
    expect(await parametersIn(await reading(path))).toEqual([["a.f.old"]]);
  });
});

test("an empty file, or an export of the other engine, is replaced", async () => {
  const path = join(folderWith({ "graph.db": "" }), "graph.db");
  for (const engine of ENGINE_NAMES) await writeDatabase(await graphOf(programOf(engine)), path, { engine });
  expect(await parametersIn(await reading(path))).toEqual([["a.f.ladybug"]]);
});

test("another file, a stray write-ahead file, a folder and a missing folder are refused", async () => {
  const folder = folderWith({ "notes.txt": "mine", "gone.db.wal": "changes" });
  await expectRefusal(join(folder, "notes.txt"), "kuzu", "is not a Kùzu or Ladybug database");
  await expectRefusal(join(folder, "gone.db"), "kuzu", "gone.db.wal holds changes");
  await expect(checkDatabase(folder, { engine: "kuzu" })).rejects.toThrow("it names a folder");
  await expect(checkDatabase(join(folder, "no/a.db"), { engine: "kuzu" })).rejects.toThrow("its folder does not exist");
});

test("a file that appears during the export is kept", async () => {
  const path = join(folderWith({}), "graph.db");
  const onTable = () => writeFileSync(path, "mine");
  await expect(writeDatabase(await graphOf(programOf("x")), path, { engine: "kuzu", onTable })).rejects.toThrow(
    "will not replace",
  );
  expect(filesBeside(path)).toEqual([["graph.db", btoa("mine")]]);
});

test("the command checks the path before it builds", () => {
  const cwd = folderWith({ "notes.txt": "mine" });
  const args = [COMMAND, "export", "missing", "--format", "ladybug", "-o", "notes.txt"];
  const ending = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  expect(ending).toMatchObject({ status: 1, stderr: expect.stringContaining("will not replace notes.txt") });
});

test("Ctrl-C, which reaches the engine's process too, leaves nothing behind", async () => {
  const output = folderWith({});
  const args = [COMMAND, "export", folderWith(programOf("x")), "--format", "kuzu", "-o", join(output, "graph.db")];
  const child = spawn(process.execPath, args, { detached: true, stdio: "ignore" });
  const watcher = watch(output).once("change", () => child.pid && process.kill(-child.pid, "SIGINT"));
  const ending = await once(child, "exit");
  watcher.close();
  expect(ending).toEqual([null, "SIGINT"]);
  expect(readdirSync(output)).toEqual([]);
});
