import { def, each, internal, type, within } from "./define.ts";

/** Each write leaves a dict of its own in a concurrent slot: any function sees it, and names still stay apart. */
const written = (...flows: string[]): string[] => ["entries: dict", ...flows, "entries -> self#written"];
const set = written("text: str", "value ~> text", "text -> entries[key]", "key -> entries#key");

/** Flows that make `variables` all the dicts to look in, among them the one that the process started with. */
const variables = (environment: string): string[] => [
  "inherited: dict",
  "outside: str",
  "outside -> inherited[*]",
  "outside -> inherited#key",
  "inherited -> variables",
  `${environment}#written -> variables`,
];

const get = (environment: string): string[] => [...variables(environment), "variables[key] -> result"];

export const environment = within(
  "os",
  def("getenv(key, default)", '@import("os.environ") -> environ', ...get("environ"), "default -> result"),
  internal(
    type(
      "_Environ",
      { bases: ["collections.abc.MutableMapping"], concurrent: true, instances: ["os.environ"] },
      def("__getitem__(self, key)", ...get("self")),
      def(each("get pop", "self, key, default"), ...get("self"), "default -> result"),
      def("__setitem__(self, key, value)", ...set),
      def("__delitem__(self, key)"),
      def("setdefault(self, key, value)", ...set, ...get("self"), "value -> result"),
      def("update(self, other, /, **named)", ...written("@update(entries, other)", "@update(entries, named)")),
      def("__iter__(self) -> iterator", ...variables("self"), "variables#key -> result[*]"),
      def("copy(self) -> dict", ...variables("self"), "variables => result"),
    ),
  ),
);
