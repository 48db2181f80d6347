import { byPosition, def, each, inert, inertMethods, SEVERAL, since, type, within } from "./define.ts";
import { futureMethods, waited } from "./threads.ts";

const FUTURE = "asyncio.Future";
const TASK = "asyncio.Task";
const LOOP = "asyncio.AbstractEventLoop";

const awaits = (awaitable: string) => `@await(${awaitable}) -> result#result`;
const createTask = def(`create_task(self, coro, **options) -> ${TASK}`, awaits("coro"));

const running = [
  def("run(main, **options)", "@await(main) -> result"),
  def(`create_task(coro, **options) -> ${TASK}`, awaits("coro")),
  def(`ensure_future(coro_or_future, *, loop) -> ${TASK}`, awaits("coro_or_future")),
  def(`shield(arg, *, loop) -> ${FUTURE}`, awaits("arg")),
  def(`wrap_future(future, *, loop) -> ${FUTURE}`, "future#result -> result#result"),
  def("run_coroutine_threadsafe(coro, loop) -> concurrent.futures.Future", awaits("coro")),
  def("wait_for(fut, timeout, *, loop) -> coroutine", awaits("fut")),
  // The parameter that callers name `result` cannot have that name here.
  def(
    "sleep(delay, value, /, **named) -> coroutine",
    "value -> kept",
    'named["result"] -> kept',
    "kept -> result#result",
  ),
  def(
    `gather(${SEVERAL}, return_exceptions, loop) -> ${FUTURE}`,
    "values: list",
    ...byPosition("@await", "values"),
    "values -> result#result",
  ),
  def(
    "wait(fs, *, timeout, return_when, loop) -> coroutine",
    "pair: tuple",
    "@each(fs) -> some[*]",
    ...waited("pair"),
    "pair -> result#result",
  ),
  def("as_completed(fs, *, timeout, loop) -> iterator", "@each(fs) -> result[*]"),
  def(`get_event_loop() get_running_loop() new_event_loop() -> ${LOOP}`),
  def(`current_task(loop) -> ${TASK}`),
  def("iscoroutine(obj) isfuture(obj) -> bool", "obj#itself ~> result"),
  inert("set_event_loop"),
  since(9, def("to_thread(func, /, *args, **kwargs) -> coroutine", "func(*args, **kwargs) -> result#result")),
  since(
    11,
    type("TaskGroup", {}, def("__init__(self)"), createTask),
    type("Runner", {}, inertMethods("__init__ close"), def("run(self, coro, *, context)", "@await(coro) -> result")),
    type("Timeout", {}, inertMethods("__init__ reschedule")),
    def("timeout(delay) timeout_at(when) -> asyncio.Timeout"),
  ),
];

const scheduling = [
  type("Future", { concurrent: true }, futureMethods),
  type("Task", { bases: [FUTURE] }, def("__init__(self, coro, **options)", "@await(coro) -> self#result")),
  type(
    "AbstractEventLoop",
    {},
    createTask,
    def(`create_future(self) -> ${FUTURE}`),
    def("run_until_complete(self, future)", "@await(future) -> result"),
    def(`run_in_executor(self, executor, func, *args) -> ${FUTURE}`, "func(*args) -> result#result"),
    def(each("call_soon call_soon_threadsafe", "self, callback, *args, context"), "callback(*args)"),
    def(
      "call_later(self, delay, callback, *args, context) call_at(self, when, callback, *args, context)",
      "callback(*args)",
    ),
    def("time(self) -> float"),
    inertMethods("close run_forever stop"),
  ),
  type("CancelledError", { bases: ["BaseException"] }),
  type("InvalidStateError QueueEmpty QueueFull", { bases: ["Exception"] }),
];

const coordination = [
  type(
    "Queue",
    { shape: "collection", concurrent: true },
    def("__init__(self, maxsize) task_done(self)"),
    def("put(self, item) -> coroutine", "item -> self[*]"),
    def("put_nowait(self, item)", "item -> self[*]"),
    def("get(self) -> coroutine", "self[*] -> result#result"),
    def("get_nowait(self)", "self[*] -> result"),
    def("join(self) -> coroutine"),
    def("empty(self) full(self) -> bool", "self#itself ~> result"),
    def("qsize(self) -> int", "self#itself ~> result"),
  ),
  type("Condition", {}, inertMethods("__init__ notify notify_all"), def("wait(self) -> coroutine")),
  type("LifoQueue PriorityQueue", { bases: ["asyncio.Queue"] }),
  type("Lock Semaphore BoundedSemaphore", {}, inertMethods("__init__"), def("acquire(self) -> coroutine")),
  type(
    "Event",
    {},
    def("__init__(self) set(self) clear(self)"),
    def("is_set(self) -> bool"),
    def("wait(self) -> coroutine"),
  ),
];

export const asyncio = within("asyncio", ...running, ...scheduling, ...coordination);
