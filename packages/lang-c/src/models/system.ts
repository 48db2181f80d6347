/** The environment, time, signals and ways out of a function or a program. */
import { computes, derive, fn, inert, rewrite } from "./notation.ts";

// Each literal name has its own state, and all others share the nameless one. What is set under a literal is also left
// in the latter's `#named`, which only a lookup of an unknown name reads.
const ANY = '@state("") -> any';
const OWN = "@state(name) -> own";
const GET = [ANY, OWN, "own#value -> found", "own#named -> found", "any#value -> found"];
const SET = [ANY, OWN, "value ~> own#value", "value ~> any#named"];

const environment = [
  ...fn("getenv secure_getenv ?_wgetenv", "name -> memory", ...GET, ...derive("name, found", "result[0+]")),
  ...fn("setenv", "name, value, overwrite -> number", ...SET),
  ...fn("?_putenv_s", "name, value -> number", ...SET),
  ...fn("putenv ?_putenv", "text -> number", ANY, "text ~> any#value"),
  ...inert("unsetenv system", "text"),
  ...fn("setlocale", "category, locale -> memory", "locale ~> result[0+]"),
  ...inert("getpid getppid getuid geteuid getgid getegid getpagesize fork", ""),
  ...computes("sysconf", "name"),
];

const time = [
  ...inert("clock tzset", ""),
  ...inert("time", "out"),
  ...inert("gettimeofday", "out, zone"),
  ...inert("clock_gettime clock_getres", "clock, out"),
  ...inert("sleep usleep alarm", "duration"),
  ...inert("nanosleep", "duration, left"),
  ...computes("difftime", "end, start"),
  ...computes("mktime timegm", "parts"),
  ...fn("gmtime localtime", "time -> memory", "time ~> result"),
  ...fn("gmtime_r localtime_r", "time, parts", "time ~> parts", "parts -> result"),
  ...fn("asctime ctime", "time -> memory", "time ~> result[0+]"),
  ...fn("asctime_r ctime_r", "time, to", ...rewrite("to", "time"), "to -> result"),
  ...fn(
    "strftime wcsftime",
    "to, size, format, parts -> number",
    ...rewrite("to", "format, parts"),
    "written ~> result",
  ),
  ...fn("strptime", "text, format, parts", "text ~> parts", "@inside(text) -> result"),
];

const JUMPS = '@state("longjmp") -> jumps';

// A handler counts as called where it is installed.
const control = [
  ...fn("atexit at_quick_exit", "handler -> number", "handler()"),
  ...fn("on_exit", "handler, context -> number", "status: number", "handler(status, context)"),
  ...fn("signal", "code, handler", "handler(code)", "handler -> result"),
  ...fn(
    "sigaction",
    "code, action, previous -> number",
    "details: memory",
    "action.sa_handler(code)",
    "action.sa_sigaction(code, details, details)",
  ),
  ...inert("sigemptyset sigfillset", "set"),
  ...inert("sigaddset sigdelset sigismember", "set, code"),
  ...inert("sigprocmask pthread_sigmask", "how, set, previous"),
  ...inert("raise exit _exit _Exit quick_exit", "code"),
  ...inert("kill", "process, code"),
  ...inert("abort __builtin_trap __builtin_unreachable", ""),
  ...fn("setjmp _setjmp", "place -> number", JUMPS, "jumps#code -> result"),
  ...fn("sigsetjmp", "place, mask -> number", JUMPS, "jumps#code -> result"),
  ...fn("longjmp _longjmp siglongjmp", "place, code", JUMPS, "code -> jumps#code"),
];

export const system = [...environment, ...time, ...control];
