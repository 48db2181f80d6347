// Jumps go backwards, into blocks, past assignments and through label addresses.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int main(void) {
    int held = 0, next = 0, rounds = 0, skipped = 0;
again:
    held = next;
    next = source();
    if (++rounds < 2) goto again;
    sink(held); // $ flow
    goto inside;
    skipped = source();
    if (0) {
inside:
        sink(skipped); // $ clean
    }
    void *targets[] = {&&wipe, &&show};
    goto *targets[rounds - 1];
wipe:
    held = 0;
show:
    sink(held); // $ flow
    return 0;
}
