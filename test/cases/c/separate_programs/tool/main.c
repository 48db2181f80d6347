#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int filter(int value);
int latest;

int main(void) {
    latest = filter(source());
    sink(latest); // $ flow
    return 0;
}
