#include <stdlib.h>

typedef struct { int key, value; } entry;

int key_of(entry *e) { return e->key; }

entry *make(int key, int value) {
    entry *e = malloc(sizeof *e);
    e->key = key;
    e->value = value;
    return e;
}

void split(int a, int b, int *low, int *high) { *low = a; *high = b; }

int second(int *row) { return row[1]; }

int apply(int (*callback)(int, int), int a, int b) { return callback(b, a); }
