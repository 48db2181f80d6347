/** Small projects with tests, and a Python to run them with. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { MAIN_VERSION, problemWithPython, programIn } from "../../scripts/pythons/environments.ts";
import { describeUnless } from "./requirements.ts";

export const PYTHON = programIn(MAIN_VERSION);
export const PYTEST = [PYTHON, "-m", "pytest", "-q"];
export const UNITTEST = [PYTHON, "-m", "unittest"];

export function describeWithPython(name: string, body: () => void): void {
  describeUnless(problemWithPython(MAIN_VERSION), name, body);
}

/** One test fails, and one makes a call that no static analysis could find. */
export const SHOP = {
  "shop.py": `import codecs

def price(item):
    if "count" in item:
        amount = item["price"] * item["count"]
    else:
        amount = item["cost"]
    return amount

def double(number):
    return number * 2

def apply(name, value):
    return eval(codecs.decode(name, "rot13"))(value)
`,
  "test_shop.py": `import shop

def test_counted():
    assert shop.price({"price": 2, "count": 3}) == 6

def test_single():
    assert shop.price({"price": 2}) == 2

def test_apply():
    assert shop.apply("qbhoyr", 2) == 4
`,
};

/** For either runner. Each process that should be ended adds its id to the file `pids`. */
export const UNRULY = {
  "test_unruly.py": `import os, signal, subprocess, sys, time, unittest

def note(*pids):
    with open("pids", "a") as file:
        file.write("".join(f"{pid}\\n" for pid in pids))

def daemon():
    """Leaves its session and its parent."""
    reading, writing = os.pipe()
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            note(os.getpid())
            os.write(writing, b".")
            time.sleep(600)
        os._exit(0)
    os.read(reading, 1)

class Unruly(unittest.TestCase):
    def test_a_fine(self):
        pass
    def test_b_hang(self):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        daemon()
        note(os.getpid())
        time.sleep(600)
    def test_c_crash(self):
        os.kill(os.getpid(), signal.SIGKILL)
    def test_d_flood(self):
        note(os.getpid())
        while True:
            print("flood" * 1000)
    def test_e_daemon(self):
        daemon()
    def test_f_program(self):
        note(subprocess.Popen(["sleep", "600"], start_new_session=True).pid)
        time.sleep(0.05)
    def test_z_last(self):
        pass
`,
};

function pidsIn(folder: string): number[] {
  const file = join(folder, "pids");
  return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean).map(Number) : [];
}

/** A process that has ended stays a zombie where nothing collects orphans, as in many containers. */
function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "latin1"));
  } catch {
    return false;
  }
}

const PATIENCE = { timeout: 60_000 };

export const untilHanging = (folder: string) => vi.waitFor(() => expect(pidsIn(folder)).toHaveLength(2), PATIENCE);

export function expectAllEnded(folder: string): void {
  expect(pidsIn(folder)).not.toEqual([]);
  expect(pidsIn(folder).filter(isRunning)).toEqual([]);
}

export const untilAllEnded = (folder: string) => vi.waitFor(() => expectAllEnded(folder), PATIENCE);
