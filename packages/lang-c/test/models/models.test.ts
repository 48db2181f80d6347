/** Holds the models against the system's headers. What they do is checked by the `libc_` programs in test/cases/c. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { libraryFunctions } from "../../src/models/index.ts";
import { fn, type LibraryFunction } from "../../src/models/notation.ts";

const HEADERS = `alloca arpa/inet byteswap complex ctype dirent endian err fcntl fnmatch iconv inttypes libgen libintl
  locale malloc math netdb pthread search semaphore setjmp signal stdatomic stdio stdlib string strings sys/file
  sys/mman sys/socket sys/stat sys/statvfs sys/time sys/uio syslog threads time unistd wchar wctype`;
const INCLUDES = HEADERS.replace(/\s*(\S+)/g, "#include <$1.h>\n");
// The checking variants are declared only in a fortified build.
const FLAGS = ["-D_GNU_SOURCE", "-D_FORTIFY_SOURCE=2", "-O1", "-fsyntax-only", "-ftrack-macro-expansion=0"];

function gcc(code: string, ...flags: string[]) {
  const env = { ...process.env, LC_ALL: "C" };
  return spawnSync("gcc", [...FLAGS, ...flags, "-xc", "-"], { input: INCLUDES + code, encoding: "utf8", env });
}

/** The parameters of each function that the headers declare. */
function prototypes(): Map<string, string[]> {
  const folder = mkdtempSync(join(tmpdir(), "dtg-"));
  try {
    const listing = join(folder, "prototypes");
    expect(gcc("", "-aux-info", listing).status).toBe(0);
    const found = readFileSync(listing, "utf8").matchAll(/(\w+) \((?!\*)(.*?)\);/g);
    return new Map(
      [...found].map(([, name, list]) => [name, list === "void" ? [] : list.replace(/\([^()]*\)/g, "").split(", ")]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const parametersOf = ({ model }: LibraryFunction): string[] => model.params?.match(/[*\w]+/g) ?? [];
const shapeOf = (parameters: string[]): string =>
  parameters.map((parameter) => (/^(\*|\.\.\.)/.test(parameter) ? "..." : "_")).join();

const WRONG_CALL = /implicit declaration|too (few|many) arguments|number of arguments|macro "\w+" (requires|passed)/;

/** Macros and the compiler's own functions have no prototype, so they are called. The arguments' types are ignored. */
function refusedCalls(functions: readonly LibraryFunction[]): string[] {
  const calls = functions.map((one, index) => {
    const args = parametersOf(one).map(() => "p");
    return `#line 1 "${one.spelling}"\nvoid call${index}(int *p) { ${one.spelling}(${args}); }\n`;
  });
  const complaints = gcc(calls.join("")).stderr.split("\n");
  return complaints.filter((line) => WRONG_CALL.test(line)).map((line) => line.slice(0, line.indexOf(":")));
}

function unreal(functions: readonly LibraryFunction[]): string[] {
  const declared = prototypes();
  const differing = functions.filter((one) => {
    const real = declared.get(one.spelling);
    return real && shapeOf(real) !== shapeOf(parametersOf(one));
  });
  const undeclared = functions.filter(({ spelling }) => !declared.has(spelling));
  return [...new Set([...differing.map(({ spelling }) => spelling), ...refusedCalls(undeclared)])];
}

test("no function is modelled twice", () => {
  const names = libraryFunctions.map(({ model }) => model.name);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

describe.runIf(process.platform === "linux")("against gcc and glibc", () => {
  test("each model names a real function with as many parameters", () => {
    expect(unreal(libraryFunctions.filter(({ isForeign }) => !isForeign))).toEqual([]);
  });

  test("a wrong name or count is noticed", () => {
    const wrong = [
      ...fn("strlen printf no_such_function atomic_store __atomic_load_n", "a, b, c"),
      ...fn("__builtin_clz __sync_fetch_and_add", ""),
    ];
    expect(unreal(wrong)).toEqual(wrong.map(({ spelling }) => spelling));
  });
});
