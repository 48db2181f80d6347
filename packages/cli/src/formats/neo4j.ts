import { checkNeo4j, checkNeo4jCsv, DtgError, type Neo4jProgress, writeNeo4j, writeNeo4jCsv } from "@dtg/sdk";
import { Option } from "commander";
import { counted, numeral, printLines } from "../terminal.ts";
import { type ExportRequest, type Format, projectOf } from "./format.ts";

interface Neo4jFlags {
  readonly project?: string;
  readonly uri?: string;
  readonly user?: string;
  readonly password?: string;
  readonly database?: string;
  readonly gradual?: boolean;
}

type Request = ExportRequest<Neo4jFlags>;

function boltOptions(request: Request) {
  const { uri, user, database, gradual } = request.flags;
  return { uri, user, database, gradual, project: projectOf(request) };
}

function activity({ stage, done }: Neo4jProgress): string {
  switch (stage) {
    case "nodes":
    case "relationships":
      return `writing ${stage}: ${numeral(done)}`;
    case "switch":
      return "switching to the new export";
    case "remove":
      return `removing old nodes: ${numeral(done)}`;
  }
}

export const neo4j: Format<Neo4jFlags> = {
  takes: ["project", "uri", "user", "password", "database", "gradual"],
  addFlags(command) {
    command
      .option("--uri <uri>", "neo4j: the server (default: NEO4J_URI); the password comes from NEO4J_PASSWORD")
      .option("--user <name>", "neo4j: the user (default: NEO4J_USERNAME, or neo4j)")
      .option("--database <name>", "neo4j: the database (default: NEO4J_DATABASE, or the user's home database)")
      .option("--gradual", "neo4j: switch exports in small transactions; queries see parts of both meanwhile")
      // Known only so that it is refused without being repeated, as an unknown option would be.
      .addOption(new Option("--password <password>").hideHelp());
  },
  async check(request) {
    if (request.flags.password !== undefined) {
      throw new DtgError("usage", "other users can read a command line, so set NEO4J_PASSWORD in place of --password");
    }
    if (request.output !== undefined) {
      throw new DtgError("usage", "--format neo4j takes no -o: name the server with --uri, or use --format neo4j-csv");
    }
    await checkNeo4j(boltOptions(request));
  },
  async write(graph, request, signal) {
    const { progress } = request;
    const options = boltOptions(request);
    const onProgress = (step: Neo4jProgress) => progress.show(activity(step));
    const { nodes, relationships, kept } = await writeNeo4j(graph, { ...options, signal, onProgress });
    progress.clear();
    printLines(process.stderr, [
      `dtg: the project ${options.project} now has ${counted(nodes, "node")} and ${counted(relationships, "relationship")}`,
      ...(kept > 0 ? [`dtg: kept ${counted(kept, "node")} of earlier exports, at which your relationships end`] : []),
    ]);
  },
};

function folderOf({ output }: Request): string {
  if (output === undefined) throw new DtgError("usage", "--format neo4j-csv writes a folder: name it with -o");
  return output;
}

export const neo4jCsv: Format<Neo4jFlags> = {
  takes: ["project"],
  check: (request) => checkNeo4jCsv(folderOf(request), { project: projectOf(request) }),
  async write(graph, request, signal) {
    request.progress.show("writing");
    await writeNeo4jCsv(graph, folderOf(request), { project: projectOf(request), signal });
    request.progress.clear();
    printLines(process.stderr, [`dtg: to load it, run import.sh and then finish.cypher, in ${request.output}`]);
  },
};
