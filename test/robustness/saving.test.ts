/** However an editor saves a program, and wherever, its graph is the same. */
import { join } from "node:path";
import { buildDTG } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/folders.ts";
import { graphOf } from "../support/graphs.ts";
import { sampleCases } from "./samples.ts";

type Save = (text: string, isPython: boolean) => string | Uint8Array;

/** A first line for the coding, which is a comment in any case. */
const headed = (text: string, isPython: boolean, note = "note") =>
  `${isPython ? `# ${note}` : `/* ${note} */`}\n${text}`;
const utf8 = (text: string) => Buffer.from(text).toString("latin1");
const plain: Save = (text, isPython) => headed(text, isPython);
const edited =
  (edit: (text: string) => string): Save =>
  (text, isPython) =>
    edit(headed(text, isPython));

const WAYS: Readonly<Record<string, Save>> = {
  CRLF: edited((text) => text.replaceAll("\n", "\r\n")),
  CR: edited((text) => text.replaceAll("\n", "\r")),
  "a byte order mark": edited((text) => `\uFEFF${text}`),
  tabs: edited((text) =>
    text.replace(/""".*?"""|^( {4})+/gms, (found, isIndent) => (isIndent ? "\t".repeat(found.length / 4) : found)),
  ),
  "form feeds": edited((text) => text.replace(/(?<=\n\n)(?=.|\n)/g, "\f")),
  "no final newline": edited((text) => text.trimEnd()),
  "Latin-1": (text, isPython) =>
    Buffer.from(
      isPython ? headed(text, true, "coding: latin-1, by André") : headed(utf8(text), false, "André"),
      "latin1",
    ),
};

/** Of functions, classes, structs and variables. */
const DEFINED_NAME =
  /(?<=\b(?:def|class|struct) )[A-Za-z]\w+|\b[a-z]\w+(?= = |\(.*\) \{)(?<!\b(?:if|for|while|switch))/g;

/** All but columns, and the ends of spans. `rename` is applied to every text. */
async function graphAt(root: string, rename = (text: string) => text): Promise<string[]> {
  const graph = await buildDTG({ root, jobs: 1, cache: false });
  const rows = new Map([...graph.nodes()].map(({ id }, row) => [id, row]));
  const records = [
    ...[...graph.nodes()].map((node) => ({ ...node, id: rows.get(node.id) })),
    ...[...graph.edges()].map((edge) => ({ ...edge, id: "", from: rows.get(edge.from), to: rows.get(edge.to) })),
    ...graph.diagnostics,
    ...graph.bindings(),
  ];
  await graph.close();
  return records.map((record) =>
    rename(JSON.stringify(record, (key, value) => (/^(column|end[A-Z])/.test(key) ? undefined : value))),
  );
}

test("modules and headers are found by names with spaces, glob characters and accents", async () => {
  const graph = await graphOf({
    "my app [2]/données/__init__.py": "",
    "my app [2]/données/語.py": "def même(é):\n    return é\n",
    "my app [2]/main.py": "from données.語 import même\n\ndef f(a):\n    sink(même(é=a))\n",
    "c {*}/en tête/é [1].h": "static int même(int é) { return é; }\n",
    "c {*}/main.c": '#include "en tête/é [1].h"\nint g(int a) { return même(a); }\n',
  });
  expect(graph.flow({ from: "param:f.a", to: "param:même.é@my app [2]/données/語.py" }).verdict).toBe("found");
  expect(graph.flow({ from: "param:g.a", to: "param:même.é@c {*}/en tête/é [1].h" }).verdict).toBe("found");
});

describe.each(sampleCases(3))("$name", ({ files }) => {
  const saved = (save: Save, folder = "project") => {
    const entries = Object.entries(files).map(([path, text]) => [
      `${folder}/${path}`,
      save(text, path.endsWith(".py")),
    ]);
    return join(folderWith(Object.fromEntries(entries)), folder);
  };
  let known: Promise<string[]> | undefined;
  const expected = () => {
    known ??= graphAt(saved(plain));
    return known;
  };

  test.each(Object.keys(WAYS))("with %s", async (way) => {
    expect(await graphAt(saved(WAYS[way]))).toEqual(await expected());
  });

  test("with letters beyond ASCII in its names", async () => {
    const names = new Set(Object.values(files).flatMap((text) => text.match(DEFINED_NAME) ?? []));
    const prefixed = (letter: string) => (text: string) =>
      text.replace(/(?<![\\%])\b\w+/g, (word) =>
        names.has(word) ? `${/^[A-Z]/.test(word) ? letter.toUpperCase() : letter}q${word}` : word,
      );
    const inAscii = (text: string) => text.replaceAll("ž", "z").replaceAll("Ž", "Z");
    const ascii = await graphAt(saved(edited(prefixed("z"))));
    expect(ascii.join()).toContain("zq");
    expect(await graphAt(saved(edited(prefixed("ž"))), inAscii)).toEqual(ascii);
    // A Latin-1 comment must not change how the rest is read.
    const mixed: Save = (text, isPython) => (isPython ? plain : WAYS["Latin-1"])(prefixed("ž")(text), isPython);
    expect(await graphAt(saved(mixed), inAscii)).toEqual(ascii);
  });

  test("below folders with spaces, glob characters and accents", async () => {
    expect(await graphAt(saved(plain, "my [old] {a,b} *?/#1 100% é 語/project"))).toEqual(await expected());
  });
});
