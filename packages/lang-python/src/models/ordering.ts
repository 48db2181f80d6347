import { ordered } from "./builtin-functions.ts";
import { def, each, pure, within } from "./define.ts";

const SIFTED = ["@reorder(heap)", "heap[*] -> held", '@compare(held, "<", held)'];

const heapq = within(
  "heapq",
  def("heapify(heap, /)", ...SIFTED),
  def("heappush(heap, item, /)", ...SIFTED, "item -> heap[*]"),
  def("heappop(heap, /)", "heap[*] -> result", ...SIFTED),
  def("heapreplace(heap, item, /)", "heap[*] -> result", ...SIFTED, "item -> heap[*]"),
  def("heappushpop(heap, item, /)", ...SIFTED, "item -> heap[*]", "heap[*] -> result"),
  def("nlargest(n, iterable, key) nsmallest(n, iterable, key) -> list", ...ordered("iterable")),
  def("merge(*iterables, key, reverse) -> iterator", ...ordered("iterables[*]")),
);

const SEARCH = "a, x, lo, hi, *, key";
const BISECTED = ["key(a[*]) -> rank", "a[*] -> rank if not key", '@compare(x, "<", rank)'];

const bisect = within(
  "bisect",
  def(`${each("bisect bisect_left bisect_right", SEARCH)} -> int`, ...BISECTED, "a#itself ~> result", "x ~> result"),
  def(each("insort insort_left insort_right", SEARCH), "@reorder(a)", "x -> a[*]", ...BISECTED),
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
