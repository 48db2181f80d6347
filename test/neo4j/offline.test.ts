/** What the Neo4j formats do before, or without, a real server. */
import { mkdirSync, readdirSync, readFileSync, readlinkSync, realpathSync, symlinkSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { checkNeo4j, checkNeo4jCsv, writeNeo4jCsv } from "@dtg/sdk";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../scripts/neo4j/server.ts";
import { folderWith, writeFiles } from "../support/folders.ts";
import { graphOf, ORDERS } from "../support/graphs.ts";
import { forgetNeo4jVariables, listening, startExport } from "./support.ts";

beforeAll(forgetNeo4jVariables);

const SECRET = "hunter2@p/a#ss";
/** The folder does not exist, so any other error shows that the check came before the build. */
const exportTo = (...args: string[]) =>
  startExport([join(folderWith({}), "absent"), "--format", "neo4j", ...args]).ended;
const withSecret = (uri: string) => uri.replace("://", `://me:${SECRET}@`);

describe("an address with no Neo4j", () => {
  test.each(["bolt", "neo4j", "neo4j+s"])("a closed port, by %s", async (scheme) => {
    const uri = `${scheme}://127.0.0.1:${await freePort()}`;
    expect(await exportTo("--uri", withSecret(uri))).toMatchObject({
      status: 1,
      stdout: "",
      stderr: `dtg: cannot reach Neo4j at ${uri}: nothing listens there; is the server running?\n`,
    });
  });

  test.each<[string, (socket: Socket) => void, string]>([
    ["a web server", (socket) => socket.end("HTTP/1.1 400 Bad Request\r\n\r\n"), "it speaks HTTP, not Bolt"],
    ["another protocol", (socket) => socket.write("SSH-2.0-x\r\n"), "what answers there is not Neo4j"],
    ["one that hangs up", (socket) => socket.destroy(), "it broke off the connection"],
    ["one that says nothing", () => {}, "no answer came in 10 seconds"],
  ])("%s", async (_, answer, reason) => {
    const { uri } = await listening(answer);
    const { status, stderr } = await exportTo("--uri", withSecret(uri));
    expect(status).toBe(1);
    expect(stderr).toContain(`dtg: cannot reach Neo4j at ${uri}: ${reason}`);
  });

  test("a signal ends the wait", async () => {
    const controller = new AbortController();
    const { uri } = await listening(() => controller.abort(new Error("enough")));
    await expect(checkNeo4j({ uri, project: "p", signal: controller.signal })).rejects.toThrow("enough");
  });
});

test("wrong use is named, and never repeats the password", async () => {
  const uri = withSecret(`bolt://127.0.0.1:${await freePort()}`);
  const cases: [string[], string][] = [
    [[], "no Neo4j server is named"],
    [["--uri", uri.replace("bolt", "http")], "must have the form neo4j://HOST:PORT"],
    [["--uri", uri, "-o", uri], "takes no -o"],
    [["--uri", uri, "--project", ""], "the project needs a name"],
    [["--uri", uri, `--password=${SECRET}`], "set NEO4J_PASSWORD"],
    [[`--url=${uri}`], "unknown option '--url=bolt://***@127.0.0.1"],
    [["--format", "neo4j-csv"], "writes a folder"],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = await exportTo(...args);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
    expect(stderr).not.toContain("hunter2");
  }
});

test("a mistyped or missing argument is named", async () => {
  const options = { project: "p", databse: "mine" };
  await expect(checkNeo4j(options)).rejects.toThrow("checkNeo4j has no option 'databse'");
  await expect(checkNeo4jCsv(folderWith({}), options)).rejects.toThrow("has no option 'databse'");
  await expect(checkNeo4jCsv(undefined as never, { project: "p" })).rejects.toThrow("path must be a string");
});

describe("the CSV folder", () => {
  const project = "p";
  const contents = (folder: string) =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

  test("replaces an empty folder or an earlier export, through a link, with the same bytes", async () => {
    const [graph, other] = [await graphOf({ "orders.py": ORDERS }), await graphOf({ "x.py": "x = 1\n" })];
    const parent = folderWith({});
    const [real, link] = [join(parent, "real"), join(parent, "link")];
    mkdirSync(real);
    symlinkSync("real", link);
    await writeNeo4jCsv(graph, real, { project });
    const first = contents(real);
    await writeNeo4jCsv(other, link, { project });
    expect(contents(real)["State.csv"]).not.toContain("orders");
    writeFiles(real, { "import.report": "" });
    await writeNeo4jCsv(graph, `${link}/`, { project });
    expect(contents(real)).toEqual(first);
    expect([readdirSync(parent).sort(), readlinkSync(link)]).toEqual([["link", "real"], "real"]);
  });

  test("refuses a path that holds anything else", async () => {
    const graph = await graphOf({ "orders.py": ORDERS });
    const parent = folderWith({ file: "mine", "foreign/State.csv": "mine", "foreign/manifest.json": "{}" });
    const write = (name: string) => writeNeo4jCsv(graph, join(parent, name), { project });
    await write("added");
    writeFiles(parent, { "added/notes.txt": "mine" });
    const before = [contents(join(parent, "added")), contents(join(parent, "foreign"))];
    await expect(write("file")).rejects.toThrow("it is a file, and a folder is needed");
    await expect(write("foreign")).rejects.toThrow("no part of a neo4j-csv export");
    await expect(write("added")).rejects.toThrow("it holds notes.txt");
    await expect(write("no/such")).rejects.toThrow("its folder does not exist");
    expect([contents(join(parent, "added")), contents(join(parent, "foreign"))]).toEqual(before);
    expect(readdirSync(parent).sort()).toEqual(["added", "file", "foreign"]);
  });

  test("names a project in src after the folder above", async () => {
    const parent = folderWith({ "shop/src/orders.py": ORDERS });
    await startExport([join(parent, "shop/src"), "--format", "neo4j-csv", "-o", join(parent, "out")]).ended;
    expect(JSON.parse(contents(join(parent, "out"))["manifest.json"]).project).toBe("shop");
  });

  test("does not replace the working folder", async () => {
    const folder = folderWith({});
    const cwd = vi.spyOn(process, "cwd").mockReturnValue(realpathSync(folder));
    onTestFinished(() => cwd.mockRestore());
    await expect(checkNeo4jCsv(".", { project })).rejects.toThrow("cannot write .: it is the working folder");
  });

  test("refuses a link that leads to itself", async () => {
    const link = join(folderWith({}), "loop");
    symlinkSync(link, link);
    await expect(checkNeo4jCsv(link, { project })).rejects.toThrow("too many symbolic links");
  });

  test("is left as it was by an export that is stopped half way", async () => {
    const graph = await graphOf({ "orders.py": ORDERS });
    const parent = folderWith({});
    const folder = join(parent, "out");
    await writeNeo4jCsv(graph, folder, { project: "earlier" });
    const before = contents(folder);
    const controller = new AbortController();
    const edges = graph.edges.bind(graph);
    graph.edges = (options) => {
      controller.abort(new Error("enough"));
      return edges(options);
    };
    await expect(writeNeo4jCsv(graph, folder, { project, signal: controller.signal })).rejects.toThrow("enough");
    expect([contents(folder), readdirSync(parent)]).toEqual([before, ["out"]]);
  });
});
