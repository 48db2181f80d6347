// Designators reach nested members and elements, and positions go on after them.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct inner { int a, b; };
struct outer { int first; struct inner inner; int list[3]; int last; };

int main(void) {
    struct outer o = {.inner.b = source(), .list[1] = source(), .last = 1};
    sink(o.inner.b); // $ flow
    sink(o.inner.a); // $ clean
    sink(o.list[1]); // $ flow
    sink(o.list[0]); // $ clean
    sink(o.last); // $ clean
    int sparse[8] = {[2] = 1, source(), [5 ... 6] = source()};
    sink(sparse[2]); // $ clean
    sink(sparse[3]); // $ flow
    sink(sparse[4]); // $ clean
    sink(sparse[6]); // $ flow
    struct inner table[] = {[1].a = source(), [0] = {.b = 1}};
    sink(table[1].a); // $ flow
    sink(table[0].a); // $ clean
    return 0;
}
