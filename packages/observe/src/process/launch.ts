import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { DtgError } from "@dtg/core";

function whyNotStarted(program: string, cwd: string, error: NodeJS.ErrnoException): string {
  if (error.code === "EACCES") return "it is not an executable file";
  if (error.code === "E2BIG") return "its arguments are too long";
  if (error.code !== "ENOENT") return error.message;
  const isPath = /[\\/]/.test(program);
  if (isPath && existsSync(resolve(cwd, program))) return "the interpreter named in its first line is missing";
  const missing = isPath ? `there is no such file from ${cwd}` : "it is not on the PATH";
  return /\s/.test(program) ? `${missing}. No shell reads the command, so give each word as its own argument` : missing;
}

/** Starts a command in a session of its own, with no shell and no input. */
export async function launch(
  [program, ...rest]: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<{ readonly child: ChildProcess; readonly pid: number }> {
  if (!existsSync(cwd) || !statSync(cwd).isDirectory())
    throw new DtgError("input", `cannot run a command in ${cwd}: it is not a folder`);
  try {
    const child = spawn(program, rest, {
      cwd,
      env,
      detached: process.platform !== "win32",
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    return { child, pid: child.pid };
  } catch (error) {
    const reason = whyNotStarted(program, cwd, error as NodeJS.ErrnoException);
    throw new DtgError("input", `cannot run '${program}': ${reason}`, { cause: error });
  }
}
