/** `npm run check:imports [ROOT]`: holds the packages' sources to the rules. */
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../run.ts";
import { violationsIn } from "./rules.ts";

await run(([root = fileURLToPath(new URL("../..", import.meta.url))]) => {
  const read = (file: string) => readFileSync(join(root, file), "utf8");
  const dependencies = Object.keys(JSON.parse(read("package.json")).dependencies ?? {});
  const files = readdirSync(join(root, "packages"), { recursive: true, encoding: "utf8" })
    .map((file) => `packages/${file.replaceAll(sep, "/")}`)
    .filter((file) => /^packages\/[^/]+\/src\/.*(?<!\.test)\.ts$/.test(file))
    .sort();
  const violations = files.flatMap((file) => violationsIn(file, read(file), dependencies));
  if (violations.length > 0) throw new Error(violations.join("\n"));
  console.log(`The imports of ${files.length} files keep to the rules.`);
});
