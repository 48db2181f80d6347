/** What is logged reaches only handlers. Without these models a shared logger would join all of its callers' data. */
import { def, each, inert, inertMethods, since, type, within } from "./define.ts";
import { UNCHANGED } from "./functools.ts";

const LEVELS = "debug info warning error exception critical log";
const LOGGER = "logging.Logger";

const logged = (logger: string): string[] => ["args[*] ~> text", "kwargs[*] ~> text", `@log(${logger}, text)`];

const logging = within(
  "logging",
  inert("captureWarnings disable"),
  def(each(LEVELS, "*args, **kwargs"), ...logged('""')),
  def("basicConfig(*, handlers, stream, **options)", '@transcribe("", stream)', '@listen("", @each(handlers))'),
  def(`getLogger(name) -> ${LOGGER}`, "name -> result#name", '"" -> result#name if not name'),
  type(
    "Logger LoggerAdapter",
    {},
    inertMethods("__init__ setLevel"),
    def(each(LEVELS, "self, /, *args, **kwargs"), ...logged("self")),
    def("isEnabledFor(self, level) hasHandlers(self) -> bool"),
    def("getEffectiveLevel(self) -> int"),
  ),
  within(
    "Logger",
    inertMethods("addFilter removeFilter removeHandler"),
    def("addHandler(self, hdlr)", "@listen(self, hdlr)"),
    def(`getChild(self, suffix) -> ${LOGGER}`),
  ),
  type("Handler", {}, inertMethods("__init__ addFilter close flush setFormatter setLevel")),
  type("NullHandler FileHandler", { bases: ["logging.Handler"] }),
  type("StreamHandler", { bases: ["logging.Handler"] }, def("__init__(self, stream)", "stream -> self.stream")),
);

const warnings = within(
  "warnings",
  inert("warn warn_explicit filterwarnings simplefilter resetwarnings"),
  type("catch_warnings", {}, inertMethods("__init__")),
  since(13, def(`deprecated(message, /, **options) -> ${UNCHANGED}`)),
);

const process = [
  ...within(
    "sys",
    def("intern(string, /)", "string -> result"),
    def("getsizeof(object, default) -> int", "object#itself ~> result"),
  ),
  ...within("time", def("time() monotonic() perf_counter() -> float"), def("sleep(seconds, /)")),
  ...within("atexit", def("register(func, /, *args, **kwargs)", "func(*args, **kwargs)", "func -> result")),
];

export const reporting = [...logging, ...warnings, ...process];
