import { mapped } from "./builtin-functions.ts";
import { def, inertMethods, internal, pure, type, within } from "./define.ts";

const queue = within(
  "queue",
  type(
    "Queue SimpleQueue",
    { shape: "collection", concurrent: true },
    def("__init__(self, maxsize)"),
    def("put(self, item, block, timeout) put_nowait(self, item)", "item -> self[*]"),
    def("get(self, block, timeout) get_nowait(self)", "self[*] -> result"),
    def("empty(self) -> bool", "self#itself ~> result"),
    def("qsize(self) -> int", "self#itself ~> result"),
  ),
  within("Queue", def("full(self) -> bool", "self#itself ~> result"), def("join(self) task_done(self)")),
  type("LifoQueue PriorityQueue", { bases: ["queue.Queue"] }),
  type("Empty Full", { bases: ["Exception"] }),
);

const keepCall = (target: string) => [`${target} -> self#target`, "args -> self#args", "kwargs -> self#kwargs"];
const locking = [
  def("acquire(self, blocking, timeout) __enter__(self) -> bool"),
  inertMethods("__init__ release"),
].flat();

const threading = within(
  "threading",
  type(
    "Thread",
    {},
    def(
      "__init__(self, group, target, name, args, kwargs, *, daemon, context)",
      ...keepCall("target"),
      "name -> self.name",
    ),
    def("run(self)", "self#target(*self#args, **self#kwargs)"),
    // The body runs at some time between the two, so it sees what was written before either.
    def("start(self) join(self, timeout)", '@method(self, "run")'),
    def("is_alive(self) -> bool"),
  ),
  type(
    "Timer",
    { bases: ["threading.Thread"] },
    def("__init__(self, interval, function, args, kwargs)", ...keepCall("function")),
    def("cancel(self)"),
  ),
  // Locks come from factory functions, and a condition borrows its lock's methods, so these have no importable name.
  type("Lock RLock", {}, internal(locking)),
  type("Semaphore", {}, locking),
  type("BoundedSemaphore", { bases: ["threading.Semaphore"] }),
  type(
    "Condition",
    {},
    internal(locking),
    inertMethods("notify notify_all wait"),
    def("wait_for(self, predicate, timeout)", "predicate() -> result"),
  ),
  type("Event", {}, def("__init__(self) set(self) clear(self)"), def("is_set(self) wait(self, timeout) -> bool")),
  type("Barrier", {}, inertMethods("__init__ abort reset wait")),
  type("local", {}, inertMethods("__init__")),
  def("current_thread() main_thread() -> threading.Thread"),
  pure("int", "get_ident() active_count()"),
);

/** What the futures of `concurrent.futures` and of `asyncio` share. */
export const futureMethods = [
  def("__init__(self, *, loop)"),
  def("result(self, timeout)", "self#result -> result", "@throw(self#exception)"),
  def("exception(self, timeout)", "self#exception -> result"),
  def("set_result(self, value, /, **named)", "value -> given", 'named["result"] -> given', "given -> self#result"),
  def("set_exception(self, exception)", "exception -> self#exception"),
  def("add_done_callback(self, fn, *, context)", "fn(self)"),
  def("cancel(self, msg) cancelled(self) done(self) -> bool"),
].flat();

/** `wait` sorts futures into two sets, either of which may hold any. */
export const waited = (into: string) => ["some: set", `some -> ${into}[0]`, `some -> ${into}[1]`];

const FUTURE = "concurrent.futures.Future";

const futures = within(
  "concurrent.futures",
  type("Future", { concurrent: true }, futureMethods, def("running(self) -> bool")),
  type(
    "Executor",
    {},
    def(`submit(self, fn, /, *args, **kwargs) -> ${FUTURE}`, "fn(*args, **kwargs) -> result#result"),
    def("map(self, fn, first, second, third, /, *more, **options) -> iterator", ...mapped("fn")),
    inertMethods("shutdown"),
  ),
  type(
    "ThreadPoolExecutor",
    { bases: ["concurrent.futures.Executor"] },
    def("__init__(self, max_workers, thread_name_prefix, initializer, initargs, **options)", "initializer(*initargs)"),
  ),
  type(
    "ProcessPoolExecutor",
    { bases: ["concurrent.futures.Executor"] },
    def("__init__(self, max_workers, mp_context, initializer, initargs, **options)", "initializer(*initargs)"),
  ),
  def("as_completed(fs, timeout) -> iterator", "@each(fs) -> result[*]"),
  def("wait(fs, timeout, return_when) -> tuple", "@each(fs) -> some[*]", ...waited("result")),
  type("CancelledError BrokenExecutor InvalidStateError", { bases: ["Exception"] }),
);

const contextvars = within(
  "contextvars",
  type(
    "ContextVar",
    { shape: "collection", concurrent: true },
    def("__init__(self, name, /, *, default)", "default -> self[*]"),
    def("set(self, value, /)", "value -> self[*]"),
    def("get(self, default, /)", "self[*] -> result", "default -> result"),
    def("reset(self, token, /)"),
  ),
  type("Context", {}, def("run(self, callable, /, *args, **kwargs)", "callable(*args, **kwargs) -> result")),
  def("copy_context() -> contextvars.Context"),
);

export const threads = [...queue, ...threading, ...futures, ...contextvars];
