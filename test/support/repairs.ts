/** Runs the built `dtg repair` against the scripted server. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { buffer, text } from "node:stream/consumers";
import type { RepairResult } from "@dtg/repair";
import { expect, onTestFinished } from "vitest";
import { KEY_VARIABLES } from "../../packages/repair/src/model/keys.ts";
import { CART, treeOf } from "./bugs.ts";
import { COMMAND } from "./command.ts";
import { type Files, folderWith } from "./folders.ts";
import type { ProtocolName } from "./model-protocols.ts";
import { type Script, startModelServer } from "./model-server.ts";
import { UNITTEST } from "./suites.ts";

/** unittest starts several times faster than pytest. */
export const ISSUE_AND_TEST = ["--issue", "issue.md", "--test", JSON.stringify(UNITTEST)];

export async function repairing(script: Script, files: Files = CART, protocol: ProtocolName = "openai") {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const [root, temporary, state] = [folderWith(files), folderWith({}), folderWith({})];
  const before = treeOf(root);
  const { model, env } = server.options(protocol);
  const withoutKeys = Object.fromEntries(KEY_VARIABLES.map((name) => [name, undefined]));

  function start(args: readonly string[], more: NodeJS.ProcessEnv = {}) {
    const child = spawn(process.execPath, [COMMAND, "repair", ...args], {
      cwd: root,
      env: {
        ...process.env,
        ...withoutKeys,
        ...env,
        DTG_MODEL: model,
        DTG_STATE_DIR: state,
        TMPDIR: temporary,
        ...more,
      },
    });
    const ended = Promise.all([buffer(child.stdout), text(child.stderr), once(child, "close")]).then(
      ([bytes, stderr, [status, signal]]) => ({ status, signal, bytes, stdout: bytes.toString(), stderr }),
    );
    return { child, ended };
  }

  const run = (...flags: string[]) => start([...ISSUE_AND_TEST, ...flags]).ended;
  return {
    root,
    server,
    start,
    run,
    async json(...flags: string[]): Promise<RepairResult & { readonly exit: number }> {
      const { stdout, stderr, status } = await run("--json", ...flags);
      expect(stdout, stderr).not.toBe("");
      return { ...JSON.parse(stdout), exit: status };
    },
    /** Nor is a copy left behind. */
    expectUntouched() {
      expect(treeOf(root)).toEqual(before);
      expect(readdirSync(temporary)).toEqual([]);
    },
  };
}
