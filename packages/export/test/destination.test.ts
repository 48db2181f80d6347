import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "vitest";
import { checkDestination, writeChunks } from "../src/destination.ts";

const OLD = "// Written by dtg\ndigraph {}\n";

let folder: string;
let file: string;
const contents = (path: string) => fs.readFileSync(path, "utf8");

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "dtg-"));
  file = join(folder, "graph.json");
  fs.writeFileSync(file, OLD, { mode: 0o600 });
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

test("a file keeps its old content until the end, and its mode after", async () => {
  function* chunks() {
    yield "new ";
    yield contents(file);
  }
  await writeChunks(chunks(), file);
  expect(contents(file)).toBe(`new ${OLD}`);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(fs.readdirSync(folder)).toEqual(["graph.json"]);
});

test("a file that is put there during the export is kept", async () => {
  function* chunks() {
    yield "new";
    fs.writeFileSync(file, "mine");
  }
  await expect(writeChunks(chunks(), file)).rejects.toThrow("--force (in the library, overwrite: true)");
  expect(contents(file)).toBe("mine");
  expect(fs.readdirSync(folder)).toEqual(["graph.json"]);
});

test.each(["a failure", "an abort"])("%s leaves the old file and nothing else", async (event) => {
  const controller = new AbortController();
  function* chunks() {
    yield "half";
    if (event === "a failure") throw new Error(event);
    controller.abort(new Error(event));
  }
  await expect(writeChunks(chunks(), file, { signal: controller.signal })).rejects.toThrow(event);
  expect(contents(file)).toBe(OLD);
  expect(fs.readdirSync(folder)).toEqual(["graph.json"]);
});

test.each(["graph.json", "not-yet.json"])("a link to %s is written through", async (target) => {
  const link = join(folder, "link");
  fs.symlinkSync(target, link);
  await writeChunks(["new"], link);
  expect(fs.readlinkSync(link)).toBe(target);
  expect(contents(join(folder, target))).toBe("new");
});

test.each([
  "def main(): ...\n",
  '{"schemaVersion":1,"files":[]}',
  "digraph {} // Written by dtg",
  "<!doctype html><p>Written by dtg",
  "\n",
])("a file that holds %j is replaced only on request", async (content) => {
  fs.writeFileSync(file, content);
  const error = { code: "output", message: expect.stringContaining(`${file}: it holds something other than a dtg`) };
  await expect(checkDestination(file)).rejects.toMatchObject(error);
  await expect(writeChunks(["new"], file)).rejects.toMatchObject(error);
  expect(contents(file)).toBe(content);
  await checkDestination(file, { overwrite: true });
  await writeChunks(["new"], file, { overwrite: true });
  expect(contents(file)).toBe("new");
});

test.each([
  "",
  '{"schemaVersion":1,\n"files":[\n{"path":"a.py"',
  '\ufeff{\r\n  "schemaVersion": 1,\r\n  "format": "dtg-json"',
  "<!doctype html>\n<!-- Written by dtg -->",
])("a file that holds %j is replaced", async (content) => {
  fs.writeFileSync(file, content);
  await writeChunks(["new"], file);
  expect(contents(file)).toBe("new");
});

test("a named pipe is written to, not replaced", async () => {
  const pipe = join(folder, "pipe");
  execFileSync("mkfifo", [pipe]);
  const [read] = await Promise.all([readFile(pipe, "utf8"), writeChunks(["a", "b"], pipe)]);
  expect(read).toBe("ab");
  expect(fs.statSync(pipe).isFIFO()).toBe(true);
});

test.each([
  [".", "it names a folder, and a file is needed"],
  ["new/", "it names a folder, and a file is needed"],
  ["missing/graph.json", "its folder does not exist"],
  ["graph.json/inner", "not a directory"],
])("%s cannot be written", async (name, reason) => {
  const path = join(folder, name);
  const error = { code: "output", message: `cannot write ${path}: ${reason}` };
  await expect(checkDestination(path)).rejects.toMatchObject(error);
  await expect(writeChunks(["new"], path)).rejects.toMatchObject(error);
  expect(fs.readdirSync(folder)).toEqual(["graph.json"]);
});

test("a stalled reader stops the producer, and its stream is left open", async () => {
  let produced = 0;
  function* chunks() {
    for (; produced < 1000; produced++) yield "x";
  }
  const stream = new Writable({ highWaterMark: 4, write: (_chunk, _encoding, done) => done() });
  stream.cork();
  const writing = writeChunks(chunks(), stream);
  await setImmediate();
  expect(produced).toBeLessThan(10);
  stream.uncork();
  await writing;
  expect(produced).toBe(1000);
  expect(stream.writableEnded).toBe(false);
});

test.each([undefined, new URL("file:///graph.json")])("%s is no destination", async (destination) => {
  const error = { code: "usage", message: expect.stringContaining("as a string, or a writable stream") };
  await expect(writeChunks(["new"], destination as never)).rejects.toMatchObject(error);
});
