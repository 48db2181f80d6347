// A struct is copied with its arrays, but not with what it points to.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct holder { int items[2]; int *shared; };

static struct holder changed(struct holder holder, int value) { holder.items[0] = value; return holder; }
static void through(struct holder holder, int value) { *holder.shared = value; }

int main(void) {
    int cell = 0;
    struct holder a = {{0, 0}, &cell}, b = changed(a, source());
    sink(a.items[0]); // $ clean
    sink(b.items[0]); // $ flow
    sink(b.items[1]); // $ clean
    through(a, source());
    sink(cell); // $ flow
    sink(*b.shared); // $ flow
    b = a;
    sink(b.items[0]); // $ clean
    return 0;
}
