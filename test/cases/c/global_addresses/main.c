// A global is written through its address, also one taken in an initialiser.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int level, other, aimed;
static int *const pointer = &aimed;
static struct { int width, height; } size;
static int counts[3];
static const struct { const char *name; int *target; } options[] = {{"height", &size.height}, {"count", &counts[1]}};

static void set(int *target, int value) { *target = value; }

int main(void) {
    set(&level, source());
    set(&other, 1);
    sink(level); // $ flow
    sink(other); // $ clean
    *pointer = source();
    sink(aimed); // $ flow
    *options[0].target = source();
    sink(size.height); // $ flow
    sink(size.width); // $ clean
    *options[1].target = source();
    sink(counts[1]); // $ flow
    sink(counts[0]); // $ clean
    return 0;
}
