// A callback gets back the context that was handed over with it.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct total { int sum, calls; };

static void add(void *context, int value) { struct total *total = context; total->sum += value; total->calls++; }
static void last(void *context, int value) { *(int *)context = value; }

static void each(const int *items, int count, void (*visit)(void *, int), void *context) {
    for (int i = 0; i < count; i++) visit(context, items[i]);
}

int main(void) {
    int marked[] = {0, source()}, plain[] = {1, 2}, seen = 0;
    struct total a = {0, 0}, b = {0, 0};
    each(marked, 2, add, &a);
    each(plain, 2, add, &b);
    each(marked, 2, last, &seen);
    sink(a.sum); // $ flow
    sink(a.calls); // $ clean
    sink(b.sum); // $ clean
    sink(seen); // $ flow
    return 0;
}
