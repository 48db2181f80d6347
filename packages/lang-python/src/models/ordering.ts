import { selected } from "./builtin-functions.ts";
import { def, each, pure, within } from "./define.ts";

const heapq = within(
  "heapq",
  def("heapify(heap, /)", "@reorder(heap)"),
  def("heappush(heap, item, /)", "@reorder(heap)", "item -> heap[*]"),
  def("heappop(heap, /)", "heap[*] -> result", "@reorder(heap)"),
  def("heapreplace(heap, item, /)", "heap[*] -> result", "@reorder(heap)", "item -> heap[*]"),
  def("heappushpop(heap, item, /)", "@reorder(heap)", "item -> heap[*]", "heap[*] -> result"),
  def("nlargest(n, iterable, key) nsmallest(n, iterable, key) -> list", ...selected("key", "iterable")),
  def("merge(*iterables, key, reverse) -> iterator", ...selected("key", "iterables[*]")),
);

const SEARCH = "a, x, lo, hi, *, key";

const bisect = within(
  "bisect",
  def(`${each("bisect bisect_left bisect_right", SEARCH)} -> int`, "key(a[*])", "a#itself ~> result", "x ~> result"),
  def(each("insort insort_left insort_right", SEARCH), "@reorder(a)", "x -> a[*]", "key(a[*])"),
);

const random = within(
  "random",
  def("shuffle(x, random)", "@reorder(x)"),
  def("choice(seq)", "@each(seq) -> result"),
  def(
    "sample(population, k, *, counts) choices(population, weights, *, cum_weights, k) -> list",
    "@each(population) -> result[*]",
  ),
  pure("int", "randint(a, b) randrange(start, stop, step, _int) getrandbits(k, /)"),
  pure("float", "random() uniform(a, b) gauss(mu, sigma)"),
);

export const ordering = [...heapq, ...bisect, ...random];
