/** `npm run check:imports [ROOT]`: holds the packages' sources to the rules. */
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../run.ts";
import { violationsIn } from "./rules.ts";

await run(([root = fileURLToPath(new URL("../..", import.meta.url))]) => {
  const read = (file: string) => readFileSync(join(root, file), "utf8");
  const manifest = JSON.parse(read("package.json"));
  const dependencies = Object.keys(manifest.dependencies ?? {});
  const peers = Object.keys(manifest.peerDependencies ?? {});
  const files = readdirSync(join(root, "packages"), { recursive: true, encoding: "utf8" })
    .map((file) => `packages/${file.replaceAll(sep, "/")}`)
    .filter((file) => /^packages\/[^/]+\/src\/.*(?<!\.test)\.ts$/.test(file))
    .sort();
  const violations = files.flatMap((file) => violationsIn(file, read(file), dependencies, peers));
  if (violations.length > 0) throw new Error(violations.join("\n"));
  console.log(`The imports of ${files.length} files keep to the rules.`);
});
