/** Finds and ends all the processes that stem from one command. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { uptime } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

/** A process can fork between being found and being killed, so the search is repeated. */
const MAX_SWEEPS = 50;
const SWEEP_PAUSE_MS = 10;
const TICK_MS = 10;
const MAX_LISTING_BYTES = 64 << 20;

export interface Family {
  /** The first process, which leads a session and a process group. */
  readonly leader: number;
  /** The name of a variable in its environment, by which a daemon is known after it has left the session. */
  readonly marker: string;
}

interface Candidate {
  readonly pid: number;
  readonly parent: number;
  readonly belongs: boolean;
}

/** Processes end while they are read, and those of other users cannot be. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function linuxStatus(pid: number) {
  const text = orNothing(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  if (!text) return undefined;
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  return { isDead: "ZX".includes(fields[0]), parent: +fields[1], session: +fields[3], started: +fields[19] };
}

function linuxCandidates({ leader, marker }: Family, since: number): Candidate[] {
  return (orNothing(() => readdirSync("/proc")) ?? []).map(Number).flatMap((pid) => {
    const status = pid > 0 ? linuxStatus(pid) : undefined;
    if (!status || status.isDead || status.started < since) return [];
    const belongs =
      status.session === leader || orNothing(() => readFileSync(`/proc/${pid}/environ`).includes(`${marker}=`));
    return [{ pid, parent: status.parent, belongs: belongs === true }];
  });
}

function listedCandidates({ leader, marker }: Family): Candidate[] {
  const withEnvironment = process.platform === "darwin" ? "-E" : "-e";
  const { stdout } = spawnSync("ps", ["-xww", withEnvironment, "-o", "pid=,ppid=,pgid=,stat=,command="], {
    encoding: "latin1",
    maxBuffer: MAX_LISTING_BYTES,
  });
  return [...(stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s](.*)$/gm)].map(([, pid, parent, group, rest]) => ({
    pid: +pid,
    parent: +parent,
    belongs: +group === leader || rest.includes(`${marker}=`),
  }));
}

/** Those that are alive. The caller must be older than the leader, since older processes are not looked into. */
export function membersOf(family: Family): number[] {
  if (process.platform === "win32") return [];
  const candidates =
    process.platform === "linux"
      ? linuxCandidates(family, linuxStatus(process.pid)?.started ?? 0)
      : listedCandidates(family);
  const members = new Set(candidates.filter(({ belongs }) => belongs).map(({ pid }) => pid));
  for (const member of members) for (const { pid, parent } of candidates) if (parent === member) members.add(pid);
  return [...members];
}

/** The largest file to which one of the processes has turned its output, as a test runner does to capture it. */
export function capturedBytes(pids: readonly number[]): number {
  if (process.platform !== "linux") return 0;
  const files = pids.flatMap((pid) => [1, 2].map((stream) => orNothing(() => statSync(`/proc/${pid}/fd/${stream}`))));
  // A file that has a name is a log, whose size may be the work of earlier runs.
  return files.reduce((most, file) => (file?.isFile() && file.nlink === 0 ? Math.max(most, file.size) : most), 0);
}

/** A variable of a process's environment as it was at the start, where the platform tells. */
export function variableOf(pid: number, name: string): string | undefined {
  const entries = orNothing(() => readFileSync(`/proc/${pid}/environ`, "utf8").split("\0"));
  return entries?.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** As `Date.now()` counts, where the platform tells. Linux gives both its figures in hundredths of a second. */
export function startOf(pid: number): { readonly earliest: number; readonly latest: number } | undefined {
  const ticks = linuxStatus(pid)?.started;
  if (ticks === undefined) return undefined;
  const start = Date.now() - 1000 * uptime() + TICK_MS * ticks;
  return { earliest: start - TICK_MS - 1, latest: start + TICK_MS + 1 };
}

export const isAlive = (pid: number): boolean => orNothing(() => process.kill(pid, 0)) === true;

export function signalAll(pids: readonly number[], signal: NodeJS.Signals): void {
  for (const pid of pids) orNothing(() => process.kill(pid, signal));
}

export async function endFamily(family: Family): Promise<void> {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(family.leader), "/t", "/f"]);
    return;
  }
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const members = membersOf(family);
    if (sweep === 0) signalAll([-family.leader], "SIGKILL");
    if (members.length === 0) break;
    signalAll(members, "SIGKILL");
    await sleep(SWEEP_PAUSE_MS);
  }
}
