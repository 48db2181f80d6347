/** Allocation and raw memory. A size says how much there is, and is no part of what is there. */
import { assign, computes, fn, inert } from "./notation.ts";

const allocation = [
  ...fn("malloc valloc pvalloc alloca ?_alloca ?_malloca", "size -> memory"),
  ...fn("calloc", "count, size -> memory"),
  ...fn("aligned_alloc memalign", "alignment, size -> memory"),
  ...fn("?_aligned_malloc", "size, alignment -> memory"),
  ...fn("posix_memalign", "out, alignment, size -> number", "block: memory", ...assign("out", "block")),
  ...fn("realloc ?reallocf", "block, size -> memory", "block => result"),
  ...fn("reallocarray", "block, count, size -> memory", "block => result"),
  ...fn("mmap mmap64", "address, size, protection, flags, descriptor, offset -> memory", "descriptor ~> result"),
  ...inert("free malloc_usable_size ?_aligned_free ?_freea", "block"),
  ...inert("munmap mlock munlock ?free_sized", "block, size"),
  ...inert("mprotect madvise msync", "block, size, flags"),
];

// None of these clears its destination, since the size may cover only a part of it.
const COPY = ["from => to", "to -> result"];
const COPY_TO_END = ["from => to", "@inside(to) -> result"];
const FILL = ["byte ~> to", "to -> result"];

const bytes = [
  ...fn("memcpy memmove wmemcpy wmemmove", "to, from, size", ...COPY),
  ...fn("__builtin___memcpy_chk __builtin___memmove_chk", "to, from, size, room", ...COPY),
  ...fn("mempcpy wmempcpy", "to, from, size", ...COPY_TO_END),
  ...fn("__builtin___mempcpy_chk", "to, from, size, room", ...COPY_TO_END),
  ...fn("memccpy", "to, from, stop, size", "from ~> to[0+]", "@inside(to) -> result"),
  ...fn("?memcpy_s ?memmove_s", "to, room, from, size -> number", "from => to"),
  ...fn("bcopy", "from, to, size", "from => to"),
  ...fn("swab", "from, to, size", "from ~> to[0+]"),
  ...fn("memset wmemset ?memset_explicit", "to, byte, size", ...FILL),
  ...fn("__builtin___memset_chk", "to, byte, size, room", ...FILL),
  ...fn("?memset_s", "to, room, byte, size -> number", "byte ~> to"),
  ...inert("bzero explicit_bzero", "to, size"),
  ...computes("memcmp bcmp wmemcmp", "left, right, size", "left, right"),
  ...fn("memchr memrchr wmemchr", "block, byte, size", "@inside(block) -> result"),
  ...fn("rawmemchr", "block, byte", "@inside(block) -> result"),
  ...fn("memmem", "block, size, wanted, length", "@inside(block) -> result"),
  ...inert("__builtin_object_size __builtin_dynamic_object_size", "block, kind"),
  ...inert("__builtin_prefetch", "address, *hints"),
];

/** Any element may end up in the place of any other. */
const SORT = ["@inside(items) -> item", "items => item"];

const searching = [
  ...fn("qsort", "items, count, size, compare", ...SORT, "compare(item, item)"),
  ...fn("qsort_r", "items, count, size, compare, context", ...SORT, "compare(item, item, context)"),
  ...fn("bsearch lfind", "key, items, count, size, compare", "@inside(items) -> result", "compare(key, result)"),
];

export const memory = [...allocation, ...bytes, ...searching];
