/** Bundles packages/viewer/browser into the script, the styles and the licences that every page carries. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";

const BROWSER = "packages/viewer/browser";
/** Dagre comes with this one inside it, where the bundler cannot see it. */
const PREBUNDLED = ["@dagrejs/graphlib"];
const LIBRARY = /node_modules\/((?:@[^/]+\/)?[^/]+)\//;
/** What would end an inline element early, or keep it from ending. */
const MARKUP = /<\/(script|style)|<!--/i;

export async function viewerAssets(root: string): Promise<[name: string, content: string][]> {
  const libraries = new Set(PREBUNDLED);
  const bundle = async (entry: string, options: BuildOptions = {}): Promise<string> => {
    const { outputFiles, metafile } = await build({
      absWorkingDir: root,
      entryPoints: [`${BROWSER}/${entry}`],
      bundle: true,
      minify: true,
      target: ["chrome123", "firefox120", "safari17.5"],
      legalComments: "none",
      logLevel: "silent",
      ...options,
      write: false,
      metafile: true,
    });
    for (const input of Object.keys(metafile.inputs)) {
      const library = LIBRARY.exec(input)?.[1];
      if (library) libraries.add(library);
    }
    const [{ text }] = outputFiles;
    if (MARKUP.test(text)) throw new Error(`the bundle of ${entry} holds markup, and cannot be put in a page`);
    return text;
  };
  const standIns = `./${BROWSER}/worker/node-stand-ins.ts`;
  const worker = await bundle("worker/main.ts", { alias: { "node:crypto": standIns, "node:util": standIns } });
  const script = await bundle("ui/main.tsx", { define: { WORKER_SOURCE: JSON.stringify(worker) } });
  const style = await bundle("styles/page.css");
  const licence = (name: string, folder: string) =>
    `${name}\n\n${readFileSync(join(root, folder, "LICENSE"), "utf8").trim()}\n`;
  const licences = [licence("dtg", "."), ...[...libraries].sort().map((name) => licence(name, `node_modules/${name}`))];
  return [
    ["page.js", script],
    ["page.css", style],
    ["LICENSES.txt", licences.join("\n\n")],
  ];
}
