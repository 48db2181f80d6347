import { selected } from "./builtin-functions.ts";
import { byPosition, def, SEVERAL, since, within } from "./define.ts";

const elements = (signatures: string) => def(`${signatures} -> iterator`, "@each(iterable) -> result[*]");
const groups = (signatures: string) =>
  def(`${signatures} -> iterator`, "group: tuple", "@each(iterable) -> group[*]", "group -> result[*]");

export const itertools = within(
  "itertools",
  def("chain(*iterables) -> iterator", "@each(iterables[*]) -> result[*]"),
  within(
    "chain",
    def("from_iterable(iterables, /) -> iterator", "@each(iterables) -> inner", "@each(inner) -> result[*]"),
  ),
  elements("cycle(iterable, /) islice(iterable, start, stop, step, /)"),
  def("compress(data, selectors) -> iterator", "@each(data) -> result[*]"),
  def("repeat(object, times) -> iterator", "object -> result[*]"),
  def("count(start, step) -> iterator", "number: int", "start ~> number", "step ~> number", "number -> result[*]"),
  def(
    "dropwhile(predicate, iterable, /) takewhile(predicate, iterable, /) filterfalse(predicate, iterable, /) -> iterator",
    ...selected("predicate", "iterable"),
  ),
  def("starmap(function, iterable, /) -> iterator", "@each(iterable) -> row", "function(*row) -> result[*]"),
  def(
    "accumulate(iterable, func, *, initial) -> iterator",
    "@each(iterable) -> item",
    "item -> total if not initial",
    "item ~> total if initial and not func",
    "initial -> total",
    "func(total, item) -> total",
    "total -> result[*]",
  ),
  def(
    "groupby(iterable, key) -> iterator",
    "pair: tuple",
    "group: iterator",
    "@each(iterable) -> item",
    "item -> group[*]",
    "item -> pair[0] if not key",
    "key(item) -> pair[0]",
    "group -> pair[1]",
    "pair -> result[*]",
  ),
  def("tee(iterable, n, /) -> tuple", "branch: iterator", "@each(iterable) -> branch[*]", "branch -> result[*]"),
  def(
    `zip_longest(${SEVERAL}, fillvalue) -> iterator`,
    "row: tuple",
    ...byPosition("@each", "row"),
    "fillvalue -> row[*]",
    "row -> result[*]",
  ),
  def(
    `product(${SEVERAL}, repeat) -> iterator`,
    "row: tuple",
    ...byPosition("@each", "row"),
    "row[*] -> row[1+] if repeat",
    "row -> result[*]",
  ),
  groups("permutations(iterable, r) combinations(iterable, r) combinations_with_replacement(iterable, r)"),
  since(10, groups("pairwise(iterable, /)")),
  since(12, groups("batched(iterable, n, *, strict)")),
);
