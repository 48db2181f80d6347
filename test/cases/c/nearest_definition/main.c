// A definition in the caller's own folder wins over one in a folder below it.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int filter(int value);

int main(void) {
    sink(filter(source())); // $ clean
    return 0;
}
