/** The Model Context Protocol over standard input and output. */
import { once } from "node:events";
import { createRequire } from "node:module";
import { DtgError } from "@dtg/core";
import type { CallToolResult, jsonSchemaValidator } from "@modelcontextprotocol/server";
import { catalogue } from "../catalogue/catalogue.ts";
import { callTool, type Investigator } from "./calls.ts";
import { INSTRUCTIONS, tools } from "./tools.ts";

const CATALOGUE_URI = "dtg://catalogue";
/** From the bundle in dist/, or from this file. */
declare const BUNDLED: boolean | undefined;
const MANIFEST = typeof BUNDLED === "undefined" ? "../../../../package.json" : "../package.json";

/** `readArguments` checks each call, and unlike a schema's validator it says how to correct one. */
const UNCHECKED: jsonSchemaValidator = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

async function resultOf(work: Promise<string>, signal: AbortSignal): Promise<CallToolResult> {
  try {
    return { content: [{ type: "text", text: await work }] };
  } catch (error) {
    const isExpected = error instanceof DtgError || signal.aborted;
    if (!isExpected) console.error(error);
    const message = error instanceof Error ? error.message : String(error);
    const text = isExpected ? message : `an internal error stopped this call, and others may still work: ${message}`;
    return { isError: true, content: [{ type: "text", text }] };
  }
}

/** Serves an investigation until standard input closes. Nothing else may write to standard output meanwhile. */
export async function serveMcp(investigator: Investigator): Promise<void> {
  const [{ McpServer, fromJsonSchema }, { serveStdio }] = await Promise.all([
    import("@modelcontextprotocol/server"),
    import("@modelcontextprotocol/server/stdio"),
  ]);
  const { version }: { version: string } = createRequire(import.meta.url)(MANIFEST);
  const makeServer = () => {
    const server = new McpServer({ name: "dtg", version }, { instructions: INSTRUCTIONS });
    for (const tool of tools(investigator.runsTests)) {
      const inputSchema = fromJsonSchema<Record<string, unknown>>(tool.inputSchema, UNCHECKED);
      // The navigator's other actions change only the investigation's own notes.
      const annotations = { readOnlyHint: !["annotate", "run_test"].includes(tool.name) };
      server.registerTool(tool.name, { description: tool.description, inputSchema, annotations }, (given, context) => {
        const { signal } = context.mcpReq;
        return resultOf(callTool(investigator, tool, given, signal), signal);
      });
    }
    const mimeType = "application/json";
    const description = "What each capability, node kind, edge op and plane means, and does and does not prove.";
    server.registerResource("catalogue", CATALOGUE_URI, { description, mimeType }, () => ({
      contents: [{ uri: CATALOGUE_URI, mimeType, text: JSON.stringify(catalogue()) }],
    }));
    return server;
  };
  const connection = serveStdio(makeServer, { onerror: ({ message }) => console.error(`dtg: ${message}`) });
  // The transport pauses its input when it closes, whatever the cause.
  await Promise.race(["end", "close", "pause"].map((event) => once(process.stdin, event))).catch(() => {});
  await connection.close();
}
