// Pointers are sorted, with a context for the comparator.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static int compare(const void *left, const void *right, void *context) {
    sink(context); // $ flow
    return strcmp(*(char *const *)left, *(char *const *)right);
}

int main(void) {
    char marked[8] = "A", *names[] = {"safe", marked}, *plain[] = {"b", "a"};
    qsort_r(names, 2, sizeof *names, compare, (void *)source());
    strcpy(names[0], source());
    sink(marked); // $ flow
    qsort_r(plain, 2, sizeof *plain, compare, (void *)source());
    sink(plain[0]); // $ clean
    return 0;
}
