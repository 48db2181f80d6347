#include <stdlib.h>
#include <stdio.h>

static void sink(int value) { printf("%d\n", value); }

struct store { int key, size; };

void split(int a, int b, int *low, int *high) { *low = a; *high = b; }

int read_cell(const int *cell) { return *cell; }

void shift(int *row) {
    sink(row[0]); // $ clean
    sink(row[1]); // $ flow
    row[2] = row[1];
}

void open_store(struct store **out, int key, int size) {
    struct store *store = malloc(sizeof *store);
    store->key = key;
    store->size = size;
    *out = store;
}

int store_key(struct store *store) { return store->key; }

int store_size(struct store *store) { return store->size; }

int *boxed(int value) {
    int *box = malloc(sizeof *box);
    *box = value;
    return box;
}
