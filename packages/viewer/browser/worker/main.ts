/** The worker. All that may take long happens here, so the page never freezes. */
import { statsOf } from "@dtg/core";
import { unpack } from "../../src/archive.ts";
import type { Reply, Request, Service } from "../protocol.ts";
import { Project } from "./project.ts";
import { Runs } from "./runs.ts";
import { Scenes } from "./scene.ts";
import { Finder } from "./search.ts";

let project: Project;
let finder: Finder;
let runs: Runs;
let scenes: Scenes;

async function inflated(base64: string): Promise<Uint8Array> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

const service: Service = {
  async open(pieces) {
    try {
      project = new Project(unpack(await Promise.all(pieces.map(inflated))));
    } catch (cause) {
      throw new Error("This file is damaged or was cut short. Write it again with dtg view.", { cause });
    }
    finder = new Finder(project);
    runs = new Runs(project);
    scenes = new Scenes(project, runs);
    return { stats: statsOf(project.tables), tests: runs.overview(), suggestions: finder.suggestions() };
  },
  search: (text) => finder.search(text),
  scene: (view) => scenes.of(view),
  lines: (file) => project.lines(file),
  tests: (text) => runs.search(text),
  test: (id) => runs.named(id),
  ran: ({ file, ...choice }) => runs.lines(choice, file),
};

async function answer({ id, method, argument }: Request): Promise<Reply> {
  try {
    return { id, result: await service[method](argument as never) };
  } catch (error) {
    return { id, error: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => postMessage(await answer(data)));
