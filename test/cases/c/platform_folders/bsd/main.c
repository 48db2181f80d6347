#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int convert(int value);

int main(void) {
    sink(convert(source())); // $ clean
    return 0;
}
