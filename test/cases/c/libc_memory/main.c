// Copies keep members and positions, and a size is no data.
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct pair { int a, b; };

int main(void) {
    struct pair from = {0, source()}, to, again;
    memcpy(&to, &from, sizeof to);
    sink(to.b); // $ flow
    sink(to.a); // $ clean
    int items[4] = {source(), 0, 0, 0}, zeros[2000];
    memmove(items + 1, items, 2 * sizeof(int));
    sink(items[1]); // $ flow
    memset(zeros, 0, source());
    sink(zeros[0]); // $ clean
    memcpy(zeros, &from.a, source() ? 4 : 0);
    sink(zeros[0]); // $ clean
    char bytes[16];
    memcpy(bytes + 4, &from, sizeof from);
    memcpy(&again, bytes + 4, sizeof again);
    sink(again.b); // $ flow
    int value;
    __builtin_memcpy(&value, &from.b, sizeof value);
    sink(value); // $ flow
    sink(*(int *)memchr(items, 4242 & 255, sizeof items)); // $ flow
    return 0;
}
