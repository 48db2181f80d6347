// Sorted structs move as wholes.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct entry { int key, value; };

static int by_key(const void *left, const void *right) {
    const struct entry *a = left, *b = right;
    sink(a->key); // $ clean
    sink(a->value | b->value); // $ flow
    return a->key - b->key;
}

int main(void) {
    struct entry entries[] = {{2, source()}, {1, 0}}, wanted = {2, 0};
    qsort(entries, 2, sizeof *entries, by_key);
    sink(entries[1].value); // $ flow
    sink(entries[1].key); // $ clean
    struct entry table[] = {{1, 0}, {2, source()}};
    struct entry *found = bsearch(&wanted, table, 2, sizeof *table, by_key);
    sink(found->value); // $ flow
    sink(found->key); // $ clean
    return 0;
}
