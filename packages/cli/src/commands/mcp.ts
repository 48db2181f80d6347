import { existsSync } from "node:fs";
import { DtgError } from "@dtg/sdk";
import type { Command } from "commander";
import { addInvestigationFlags, type InvestigationFlags, investigationOptions } from "../agent/flags.ts";
import { CHILD_VARIABLE, RemoteInvestigation } from "../agent/remote.ts";
import { buildOptionsFrom } from "../project.ts";

export function addMcpCommand(program: Command): void {
  const command = program
    .command("mcp")
    .description("serve the graph to an agent, by the Model Context Protocol on standard input and output")
    .argument("[dir]", "the folder or file to analyse", ".");
  addInvestigationFlags(command).action(runMcp);
}

async function runMcp(root: string, flags: InvestigationFlags): Promise<void> {
  const options = investigationOptions(flags);
  if (process.env[CHILD_VARIABLE] && process.send) {
    const { answerParent } = await import("../agent/child.ts");
    return answerParent(() => buildOptionsFrom(root, flags), options);
  }
  // A wrong path is a fault of the client's set-up, which shows best as a server that does not start.
  if (!existsSync(root)) throw new DtgError("input", `there is no folder or file ${root}`);
  const { serveMcp } = await import("@dtg/sdk/agent");
  const investigation = new RemoteInvestigation(options.tests !== undefined);
  await serveMcp(investigation).finally(() => investigation.close());
}
