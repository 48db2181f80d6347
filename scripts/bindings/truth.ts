/** The true bindings of a project: it is compiled in a scratch copy, imported, and asked. This runs its code. */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export interface TrueBinding {
  readonly module: string;
  readonly owner: string | null;
  readonly name: string;
  readonly kind: string;
  /** A member has neither. */
  readonly symbol: string | null;
  readonly file: string | null;
}

const PROBE = fileURLToPath(new URL("probe.py", import.meta.url));
const COMPILER = fileURLToPath(new URL("compiler.py", import.meta.url));
const PYTHON_HEADERS = "import sysconfig; print(sysconfig.get_path('include'))";

function python(args: readonly string[], cwd: string, env = process.env): string {
  return execFileSync("python3", args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

function install(source: string, target: string): void {
  const [CC, CXX] = ["gcc", "g++"].map((name) => `python3 "${COMPILER}" ${name}`);
  const env = { ...process.env, CC, CXX, LDSHARED: `${CC} -shared`, LDCXXSHARED: `${CXX} -shared` };
  python(["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target", target, "."], source, env);
}

/** With no build script, each C file that has an initialiser is a module, as in CPython's own tree. */
function compileEach(source: string, target: string): void {
  const headers = python(["-I", "-c", PYTHON_HEADERS], source).trim();
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".c"));
  for (const file of files) {
    const name = /\bPyInit_(\w+)/.exec(readFileSync(join(source, file), "utf8"))?.[1];
    const flags = ["-shared", "-fPIC", `-I${headers}`, `-I${headers}/internal`];
    if (name) python([COMPILER, "gcc", ...flags, file, "-o", join(target, `${name}.so`)], source);
  }
}

export function trueBindings(root: string): TrueBinding[] {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "dtg-bindings-")));
  const [source, target] = [join(scratch, "source"), join(scratch, "built")];
  try {
    cpSync(realpathSync(root), source, { recursive: true });
    mkdirSync(target);
    const hasBuild = ["setup.py", "pyproject.toml"].some((name) => existsSync(join(source, name)));
    (hasBuild ? install : compileEach)(source, target);
    const rows: TrueBinding[] = JSON.parse(python(["-I", PROBE, target], scratch));
    return rows.map((row) => ({ ...row, file: row.file && relative(source, resolve(source, row.file)) }));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
