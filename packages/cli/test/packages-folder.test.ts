import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { foreignPackagesFolder } from "../src/packages-folder.ts";

const FILES = ["tools/node_modules/x", "tools/below/x", "repo/.git/x", "repo/src/a.py", "repo/web/node_modules/x"];
const UNPACKED = ["plain/node_modules/x", "plain/src/a.py", "plain/docs/x", "plain/web/node_modules/x", "plain/a.py"];

test.for([
  ["tools", "repo", "tools"],
  ["tools/below", "repo/src/a.py", "tools"],
  ["repo/web", "repo", undefined],
  ["repo/web", "repo/src", undefined],
  ["plain", "plain", undefined],
  ["plain", "plain/src", undefined],
  ["plain/docs", "plain/src", undefined],
  ["plain/web", "plain/a.py", undefined],
] as const)("working in %s on %s, the packages of %s may be used", ([working, root, expected]) => {
  const top = realpathSync(folderWith(Object.fromEntries([...FILES, ...UNPACKED].map((path) => [path, ""]))));
  expect(foreignPackagesFolder(join(top, working), join(top, root))).toBe(expected && join(top, expected));
});
