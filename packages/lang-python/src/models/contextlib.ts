import { def, type Entries, inertMethods, internal, since, type, within } from "./define.ts";

/** `decorator` turns a generator function into one that gives managers, which `enter` by running it to its yield. */
function fromGenerator(decorator: string, manager: string, exit: string, enter: Entries): Entries {
  const factory = `${manager}Factory`;
  return [
    def(`${decorator}(func) -> contextlib.${factory}`, "func -> result.__wrapped__"),
    internal(
      type(
        factory,
        { bases: ["function"] },
        def(
          `__call__(self, /, *args, **kwargs) -> contextlib.${manager}`,
          "self.__wrapped__(*args, **kwargs) -> result.gen",
        ),
      ),
      type(
        manager,
        { bases: ["contextlib.ContextDecorator"] },
        enter,
        def(`${exit}(self, kind, error, traceback)`, "@inject(self.gen, error)"),
      ),
    ),
  ].flat();
}

const stackMethods = [
  def("__init__(self)"),
  def("enter_context(self, cm)", "@enter(cm) -> result"),
  def("callback(self, callback, /, *args, **kwds)", "callback(*args, **kwds)", "callback -> result"),
  def("push(self, exit)", "exit -> result"),
  def("pop_all(self)", "self -> result"),
].flat();

export const contextlib = within(
  "contextlib",
  fromGenerator(
    "contextmanager",
    "_GeneratorContextManager",
    "__exit__",
    def("__enter__(self)", "self.gen[*] -> result"),
  ),
  fromGenerator(
    "asynccontextmanager",
    "_AsyncGeneratorContextManager",
    "__aexit__",
    def("__aenter__(self) -> coroutine", "self.gen[*] -> result#result"),
  ),
  type("ContextDecorator", {}, def("__call__(self, func)", "func -> result")),
  type("AbstractContextManager AbstractAsyncContextManager", {}),
  type("suppress", {}, inertMethods("__init__")),
  type(
    "closing",
    {},
    def("__init__(self, thing)", "thing -> self.thing"),
    def("__enter__(self)", "self.thing -> result"),
    def("__exit__(self, *details)", '@dunder(self.thing, "close")'),
  ),
  since(
    10,
    type(
      "aclosing",
      {},
      def("__init__(self, thing)", "thing -> self.thing"),
      def("__aenter__(self) -> coroutine", "self.thing -> result#result"),
    ),
  ),
  type(
    "nullcontext",
    {},
    def("__init__(self, enter_result)", "enter_result -> self.enter_result"),
    def("__enter__(self)", "self.enter_result -> result"),
    since(10, def("__aenter__(self) -> coroutine", "self.enter_result -> result#result")),
  ),
  type(
    "redirect_stdout redirect_stderr",
    {},
    def("__init__(self, new_target)", "new_target -> self#target"),
    def("__enter__(self)", "self#target -> result"),
  ),
  type("ExitStack", {}, stackMethods, def("close(self)")),
  type(
    "AsyncExitStack",
    {},
    stackMethods,
    def(
      "enter_async_context(self, cm) -> coroutine",
      '@method(cm, "__aenter__") -> entering',
      "@await(entering) -> result#result",
    ),
    def("push_async_callback(self, callback, /, *args, **kwds)", "callback(*args, **kwds)", "callback -> result"),
    def("aclose(self) -> coroutine"),
  ),
);
