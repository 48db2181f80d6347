// An arm that the sources do not rule out is analysed; a dead one is not.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

#ifdef HAVE_FILTER
static int filter(int value) { return 0; }
#else
static int filter(int value) { return value; }
#endif

#ifdef _WIN32
#define PASS(value) 0
#else
#define PASS(value) (value)
#endif

int main(void) {
    sink(filter(source())); // $ flow
    sink(PASS(source())); // $ flow
    int kept = source(), dead = 0, either = source();
#ifdef WIPE
    kept = 0;
#endif
    sink(kept); // $ flow
#if 0
    dead = source();
#endif
    sink(dead); // $ clean
#ifdef WIPE
    either = 0;
#else
    either = 1;
#endif
    sink(either); // $ clean
    return 0;
}
