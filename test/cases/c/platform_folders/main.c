// Each platform's folder calls its own function of a shared name.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int linux_read(int value), bsd_read(int value);

int main(void) {
    sink(linux_read(source())); // $ flow
    sink(linux_read(0)); // $ clean
    return 0;
}
