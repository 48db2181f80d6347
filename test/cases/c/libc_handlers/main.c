// Handlers run after what follows their installation.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int held, plain;

static void leave(void) {
    sink(held); // $ flow
}

static void interrupted(int code) {
    sink(held); // $ flow
    sink(code + plain); // $ clean
}

int main(void) {
    atexit(leave);
    signal(SIGUSR1, interrupted);
    held = source();
    raise(SIGUSR1);
    return 0;
}
