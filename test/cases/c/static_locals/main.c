// A static local outlives the call, and belongs to one function.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int previous(int value) { static int held; int old = held; held = value; return old; }
static int counter(void) { static int held = 1; return held++; }
static int *slot(void) { static int cell[2]; return cell; }

int main(void) {
    previous(source());
    sink(previous(0)); // $ flow
    sink(counter()); // $ clean
    slot()[1] = source();
    sink(slot()[1]); // $ flow
    sink(slot()[0]); // $ clean
    return 0;
}
