// Values fill members in order, with or without the inner braces.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct inner { int a, b; };
struct outer { int first; struct inner inner; int list[2]; int last; };

int main(void) {
    struct outer braced = {0, {0, source()}, {source(), 0}, 0};
    sink(braced.inner.b); // $ flow
    sink(braced.inner.a); // $ clean
    sink(braced.list[0]); // $ flow
    sink(braced.last); // $ clean
    struct outer flat = {0, 0, 0, 0, source(), 0};
    sink(flat.list[1]); // $ flow
    sink(flat.list[0]); // $ clean
    sink(flat.last); // $ clean
    struct inner part = {source(), 0};
    struct outer whole = {0, part, {0, 0}, 0};
    sink(whole.inner.a); // $ flow
    sink(whole.inner.b); // $ clean
    part.b = source();
    sink(whole.inner.b); // $ clean
    return 0;
}
