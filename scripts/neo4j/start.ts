/** `npm run neo4j [-- FOLDER]`: runs a throwaway Neo4j server until interrupted, with that `neo4j-csv` export in it. */
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { run } from "../run.ts";
import { startNeo4j } from "./server.ts";

const VARIABLES = fileURLToPath(new URL("../../.neo4j/env", import.meta.url));

await run(async ([csvFolder]) => {
  // Leaving by `exit` is what ends the server and removes its data.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());
  const { uri, user, password } = (await startNeo4j({ heap: "2g", csvFolder })).login;
  writeFileSync(VARIABLES, `export NEO4J_URI=${uri} NEO4J_USERNAME=${user} NEO4J_PASSWORD=${password}\n`, {
    mode: 0o600,
  });
  console.log(`Neo4j listens at ${uri}. Ctrl-C ends it and removes its data. To use it from another shell:`);
  console.log(`  . ${VARIABLES}`);
});
