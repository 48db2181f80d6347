// Sorting calls the comparator and moves elements; a search gives one of them.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int ascending(const void *left, const void *right) {
    sink(*(const int *)left); // $ flow
    return *(const int *)left - *(const int *)right;
}

static int descending(const void *left, const void *right) {
    sink(*(const int *)right); // $ clean
    return *(const int *)right - *(const int *)left;
}

int main(void) {
    int marked[] = {source(), 1}, plain[] = {2, 1}, key = source();
    qsort(marked, 2, sizeof(int), ascending);
    sink(marked[1]); // $ flow
    sink(*(int *)bsearch(&key, marked, 2, sizeof(int), ascending)); // $ flow
    bsearch(&key, plain, 2, sizeof(int), descending);
    sink(plain[0]); // $ clean
    return 0;
}
