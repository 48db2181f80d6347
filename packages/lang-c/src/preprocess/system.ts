/** What a compiler and its headers would supply. Widths are those of x86-64 Linux. */
import { type Binding, UNDEFINED } from "./bindings.ts";
import type { Environment } from "./environment.ts";
import { lex } from "./lexer.ts";
import { makeMacro, parseMacro } from "./macro.ts";
import { location, type Report } from "./piece.ts";

const words = (text: string) => text.trim().split(/\s+/);

const DEFINITIONS = words(`
  __STDC__=1 __STDC_HOSTED__=1 NULL=((void*)0) __DATE__="date" __TIME__="time" __TIMESTAMP__="timestamp"
  CHAR_BIT=8 SCHAR_MIN=(-128) SCHAR_MAX=127 UCHAR_MAX=255 SHRT_MIN=(-32768) SHRT_MAX=32767 USHRT_MAX=65535
  INT_MIN=(-2147483647-1) INT_MAX=2147483647 UINT_MAX=4294967295U
  INT8_MIN=(-128) INT8_MAX=127 UINT8_MAX=255 INT16_MIN=(-32768) INT16_MAX=32767 UINT16_MAX=65535
  INT32_MIN=(-2147483647-1) INT32_MAX=2147483647 UINT32_MAX=4294967295U
  SIZE_MAX=18446744073709551615UL SSIZE_MAX=9223372036854775807L PTRDIFF_MAX=9223372036854775807L`);

for (const type of words("LONG LLONG INT64 INTPTR INTMAX")) {
  const suffix = type === "LLONG" ? "LL" : "L";
  const max = `9223372036854775807${suffix}`;
  DEFINITIONS.push(`${type}_MAX=${max}`, `${type}_MIN=(-${max}-1)`, `U${type}_MAX=18446744073709551615U${suffix}`);
}
for (const [width, length] of Object.entries({ 8: "hh", 16: "h", 32: "", 64: "l", MAX: "l", PTR: "l" })) {
  for (const type of /\d/.test(width) ? [width, `LEAST${width}`, `FAST${width}`] : [width]) {
    for (const letter of "diouxX") {
      DEFINITIONS.push(`PRI${letter}${type}="${length === "l" ? "l" : ""}${letter}"`);
      if (letter !== "X") DEFINITIONS.push(`SCN${letter}${type}="${length}${letter}"`);
    }
  }
}

/** Defined, so that a project's `#ifndef` fallback is not taken, but either computed or left for the parser. */
const BUILTINS = words(`
  __LINE__ __FILE__ __FILE_NAME__ __COUNTER__ _Pragma __pragma assert offsetof va_start va_arg va_end va_copy
  __has_include __has_include_next __has_attribute __has_c_attribute __has_cpp_attribute __has_builtin`);

/** What gcc on x86-64 Linux defines. These stay undecided, and only say which arm is likely. */
export const LIKELY_VALUES: ReadonlyMap<string, bigint> = new Map(
  words(`
  __GNUC__=12 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__=0 __GNUC_STDC_INLINE__ __VERSION__ __STDC_VERSION__=201710
  __STDC_IEC_559__ __linux__ __linux linux __gnu_linux__ __unix__ __unix unix __ELF__ __GLIBC__=2 __GLIBC_MINOR__=36
  __x86_64__ __x86_64 __amd64__ __amd64 __LP64__ _LP64 __MMX__ __SSE__ __SSE2__ __WORDSIZE=64 __CHAR_BIT__=8
  __SIZEOF_SHORT__=2 __SIZEOF_INT__=4 __SIZEOF_LONG__=8 __SIZEOF_LONG_LONG__=8 __SIZEOF_POINTER__=8
  __SIZEOF_SIZE_T__=8 __SIZEOF_INT128__=16 __BYTE_ORDER__=1234 __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321
  __BYTE_ORDER=1234 __LITTLE_ENDIAN=1234 __BIG_ENDIAN=4321 BYTE_ORDER=1234 LITTLE_ENDIAN=1234 BIG_ENDIAN=4321
  `).map((entry) => {
    const [name, value = "1"] = entry.split("=");
    return [name, BigInt(value)];
  }),
);

const STANDARD_HEADERS = new Set(
  words(`
  assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic
  stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype
  aio alloca cpio dirent dlfcn endian fcntl fmtmsg fnmatch ftw getopt glob grp iconv langinfo libgen libintl malloc
  memory monetary mqueue ndbm netdb nl_types poll pthread pwd regex sched search semaphore spawn strings stropts
  syslog tar termios ulimit unistd utime utmpx wordexp arpa/inet net/if netinet/in netinet/tcp sys/file sys/ioctl
  sys/ipc sys/mman sys/msg sys/param sys/resource sys/select sys/sem sys/shm sys/socket sys/stat sys/statvfs sys/time
  sys/times sys/types sys/uio sys/un sys/utsname sys/wait`).map((name) => `${name}.h`),
);

export function isStandardHeader(name: string): boolean {
  return STANDARD_HEADERS.has(name);
}

function define(bindings: Map<string, Binding>, file: string, definition: string, report: Report): void {
  const { tokens } = lex(file, definition.includes("=") ? definition.replace("=", " ") : `${definition} 1`);
  const macro = parseMacro(tokens, location(file, 1, 0, 1, definition.length), report);
  if (macro) bindings.set(macro.name, macro);
}

let system: Map<string, Binding> | undefined;

function systemBindings(): Map<string, Binding> {
  const bindings = new Map<string, Binding>([["__cplusplus", UNDEFINED]]);
  const at = location("<built-in>", 1, 0, 1, 0);
  for (const name of BUILTINS) bindings.set(name, makeMacro(name, at, undefined, false, [], true));
  for (const definition of DEFINITIONS) define(bindings, at.file, definition, () => {});
  return bindings;
}

/** The bindings before the first line of a file. */
export function initialBindings(environment: Environment, report: Report): Map<string, Binding> {
  system ??= systemBindings();
  const bindings = new Map(system);
  for (const definition of environment.defines) define(bindings, "<command-line>", definition, report);
  for (const name of environment.undefines) bindings.set(name, UNDEFINED);
  return bindings;
}
