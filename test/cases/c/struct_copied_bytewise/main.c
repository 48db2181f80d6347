// A struct that is copied byte by byte keeps its data.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct pair { int a, b; };

static void copy(void *to, const void *from, int size) {
    unsigned char *out = to;
    const unsigned char *in = from;
    while (size--) *out++ = *in++;
}

int main(void) {
    struct pair from = {0, source()}, to = {0, 0};
    copy(&to, &from, sizeof to);
    sink(to.b); // $ flow
    return 0;
}
