/** What is logged leaves the program. Without these models a shared logger would join all of its callers' data. */
import { def, inert, inertMethods, since, type, within } from "./define.ts";
import { UNCHANGED } from "./functools.ts";

const LEVELS = "debug info warning error exception critical log";
const LOGGER = "logging.Logger";

const logging = within(
  "logging",
  inert(`${LEVELS} basicConfig captureWarnings disable`),
  def(`getLogger(name) -> ${LOGGER}`),
  type(
    "Logger LoggerAdapter",
    {},
    inertMethods(`__init__ ${LEVELS} setLevel`),
    def("isEnabledFor(self, level) hasHandlers(self) -> bool"),
    def("getEffectiveLevel(self) -> int"),
  ),
  within(
    "Logger",
    inertMethods("addFilter addHandler removeFilter removeHandler"),
    def(`getChild(self, suffix) -> ${LOGGER}`),
  ),
  type("Handler", {}, inertMethods("__init__ addFilter close flush setFormatter setLevel")),
  type("NullHandler StreamHandler FileHandler", { bases: ["logging.Handler"] }),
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
