// Moving a run of structs within their array keeps the data.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct item { int key, value; };

int main(void) {
    struct item items[3] = {{0, source()}}, copies[3], *heap = calloc(3, sizeof *heap);
    memmove(&items[1], &items[0], 2 * sizeof *items);
    sink(items[1].value); // $ flow
    sink(items[1].key); // $ clean
    memcpy(copies, items, sizeof items);
    sink(copies[1].value); // $ flow
    memcpy(heap, copies, sizeof copies);
    sink(heap[1].value); // $ flow
    sink(heap[1].key); // $ clean
    memset(heap, 0, sizeof *heap);
    sink(heap[1].value); // $ flow
    memset(items, 0, sizeof items[0]);
    sink(items[1].value); // $ flow
    memset(&copies[0], 0, sizeof(struct item));
    sink(copies[1].value); // $ flow
    return 0;
}
