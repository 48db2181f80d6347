// Two programs in one tree each have their own function and variable of a name.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int filter(int value);
int latest;

int main(void) {
    sink(filter(source())); // $ clean
    sink(latest); // $ clean
    latest = 1;
    int keep(int);
    sink(keep(source())); // $ flow
    return 0;
}
