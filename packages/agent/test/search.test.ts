import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, writeFiles } from "../../../test/support/folders.ts";
import { graphOf } from "../../../test/support/graphs.ts";
import { describeUnless } from "../../../test/support/requirements.ts";
import { answer } from "../src/ask/ask.ts";
import type { Project } from "../src/program/program.ts";
import { searchCapability } from "../src/search/capability.ts";
import { loadEmbedder, locateTransformers } from "../src/search/embedder.ts";
import { termsOf } from "../src/search/terms.ts";

const FILES = {
  "account.py": `def check_password(user, secret):
    """Verify the credentials."""
    return user.hash == secret

def shrink_picture(photo, factor):
    return photo.width // factor

def send_mail(recipient):
    # The password is never sent.
    return recipient
`,
  "test_account.py": "def test_check_password():\n    check_password(None, 'password')\n",
  "net.c": "int openSocketConnection(int portNumber) { return portNumber; }\n",
};

async function search(graph: Project, args: object, capability = searchCapability()): Promise<string[]> {
  return (await answer(graph, capability, args, {})).items.map(({ text }) => text);
}

test.each([
  ["parseHTTPHeader2", ["pars", "http", "header", "2", "parsehttpheader2"]],
  ["the resized images", ["resiz", "imag"]],
  ["_get_pixel", ["get", "pixel", "getpixel"]],
  ["größe 大小", ["größe", "大小"]],
])("the terms of %s", (text, terms) => {
  expect(termsOf(text)).toEqual(terms);
});

describe("search by words", () => {
  test("puts a name before a test's name and before a comment, and leaves out the rest", async () => {
    expect(await search(await graphOf(FILES), { query: "passwords", in: "functions" })).toEqual([
      "account.check_password",
      "test_account.test_check_password",
      "account.send_mail",
    ]);
  });

  test("finds states and C, by names that are selectors", async () => {
    const graph = await graphOf(FILES);
    expect(await search(graph, { query: "port", in: "states" })).toEqual(["openSocketConnection.portNumber"]);
    expect(await search(graph, { query: "sockets" })).toEqual([
      "openSocketConnection",
      "openSocketConnection.portNumber",
    ]);
    expect(graph.select("openSocketConnection.portNumber")).toHaveLength(1);
  });

  test("lists a class's variable once", async () => {
    const source = "class Shop:\n    currency = 'EUR'\n    def price(self):\n        return self.currency\n";
    const { items } = await answer(await graphOf({ "shop.py": source }), searchCapability(), { query: "currency" }, {});
    expect(items.filter(({ at, kind }) => at === "shop.py:2" && kind === "field")).toHaveLength(1);
  });

  test("sees an edit", async () => {
    const graph = await graphOf(FILES);
    expect(await search(graph, { query: "invoice" })).toEqual([]);
    writeFiles(graph.root, { "bill.py": "def print_invoice(): pass\n" });
    await graph.update();
    expect(await search(graph, { query: "invoice", in: "functions" })).toEqual(["bill.print_invoice"]);
  });
});

test("without transformers.js, search by meaning says how to install it", () => {
  expect(() => locateTransformers([join(folderWith({}), "index.js")])).toThrow(
    "Run: npm install @huggingface/transformers",
  );
});

const MODELS = join(import.meta.dirname, "../../../node_modules/.cache/dtg-models");
const problem = await loadEmbedder(MODELS).then(
  () => undefined,
  (error: Error) => error.message,
);

describeUnless(problem, "search by meaning", () => {
  const QUERY = { query: "make an image smaller", by: "meaning", in: "functions" };

  function cacheWithModel(): string {
    const cache = folderWith({});
    symlinkSync(MODELS, join(cache, "models"), "junction");
    return cache;
  }

  /** As a new process would: with nothing but the folder. */
  async function searchAfresh(graph: Project, cache: string): Promise<{ best: string; embedded: number }> {
    let embedded = 0;
    const [best] = await search(graph, QUERY, searchCapability({ cache, onProgress: () => embedded++ }));
    return { best, embedded };
  }

  test("finds what shares no word with the query", async () => {
    const graph = await graphOf(FILES);
    const capability = searchCapability({ cache: cacheWithModel() });
    expect(await search(graph, { ...QUERY, by: "words" })).toEqual([]);
    expect((await search(graph, QUERY, capability))[0]).toBe("account.shrink_picture");
    expect((await search(graph, { ...QUERY, query: "tcp networking" }, capability))[0]).toBe("openSocketConnection");
  });

  test("embeds only what an edit changed, and makes a damaged cache again", async () => {
    const [graph, cache] = [await graphOf(FILES), cacheWithModel()];
    const first = await searchAfresh(graph, cache);
    expect(first).toEqual({ best: "account.shrink_picture", embedded: 5 });
    expect(await searchAfresh(graph, cache)).toEqual({ ...first, embedded: 0 });
    writeFiles(graph.root, { "account.py": `\n\n${FILES["account.py"].replace("never sent", "left out")}` });
    await graph.update();
    expect(await searchAfresh(graph, cache)).toEqual({ ...first, embedded: 1 });

    const [vectors] = readdirSync(cache).filter((name) => name !== "models");
    const bytes = readFileSync(join(cache, vectors));
    bytes[100] ^= 1;
    writeFileSync(join(cache, vectors), bytes);
    expect(await searchAfresh(graph, cache)).toEqual(first);
    expect(await searchAfresh(graph, cache)).toEqual({ ...first, embedded: 0 });
  });

  test("says when it compared only some", async () => {
    const capability = searchCapability({ cache: cacheWithModel() });
    expect(await answer(await graphOf(FILES), capability, { ...QUERY, compare: 2 }, {})).toMatchObject({
      scope: "only 2 of 5 functions; compare=5 takes all",
      total: 2,
    });
  });
});
