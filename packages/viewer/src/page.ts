/** The page's HTML. Users' text is either inside compressed pieces or escaped here, and never part of a script. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { SIGNATURE } from "@dtg/export";
import { type Archive, pack } from "./archive.ts";

declare const BUNDLED: true | undefined;

export interface Heading {
  readonly title: string;
  /** The selector that the page opens at. May be empty. */
  readonly start: string;
}

/** scripts/build makes these from `browser/`. */
function asset(name: string): string {
  const folder = typeof BUNDLED === "undefined" ? "../../../dist/viewer" : "./viewer";
  return readFileSync(new URL(`${folder}/${name}`, import.meta.url), "utf8");
}

const escaped = (text: string): string => text.replace(/[&<>"\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export function* pageChunks(archive: Archive, { title, start }: Heading): Generator<string> {
  const [script, style] = [asset("page.js"), asset("page.css")];
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  // The script comes before the data, so that a page that was cut short can say so. The icon saves a request for one.
  yield `<!doctype html>
<!-- ${SIGNATURE} -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escaped(title)} · dtg</title>
<style>${style}</style>
</head>
<body>
<div id="app" data-title="${escaped(title)}" data-start="${escaped(start)}">
<p class="notice">Loading… If this stays, scripts are turned off or the file was cut short.</p>
</div>
<script type="module">${script}</script>
<pre id="licences" hidden>${escaped(asset("LICENSES.txt"))}</pre>
`;
  for (const piece of pack(archive))
    yield `<script type="application/gzip">${gzipSync(piece).toString("base64")}</script>\n`;
  yield "</body>\n</html>\n";
}
