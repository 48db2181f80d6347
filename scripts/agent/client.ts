/** The official MCP client, connected to the built `dtg mcp`. */
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export const COMMAND = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export interface Connection {
  readonly client: Client;
  call(tool: string, args?: Record<string, unknown>, signal?: AbortSignal): Promise<{ text: string; isError: boolean }>;
}

export async function connect(...args: string[]): Promise<Connection> {
  const client = new Client({ name: "dtg-checks", version: "0" });
  const env = Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name, value ?? ""]));
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [COMMAND, "mcp", ...args], env }));
  return {
    client,
    async call(name, given = {}, signal) {
      const { content, isError = false } = await client.callTool({ name, arguments: given }, { signal });
      return { text: content.map((part) => (part.type === "text" ? part.text : "")).join(""), isError };
    },
  };
}
