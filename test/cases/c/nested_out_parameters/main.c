// An out-parameter is handed down through several calls.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct result { int code, value; };

static void innermost(int *out, int value) { *out = value; }
static void middle(int *out, int *spare, int value) { innermost(out, value); innermost(spare, 0); }
static void outer(struct result *result, int value) { middle(&result->value, &result->code, value); }
static int create(struct result **out, int value) {
    *out = malloc(sizeof **out);
    if (!*out) return -1;
    outer(*out, value);
    return 0;
}

int main(void) {
    struct result local, *made;
    outer(&local, source());
    sink(local.value); // $ flow
    sink(local.code); // $ clean
    outer(&local, 0);
    sink(local.value); // $ clean
    sink(create(&made, source())); // $ clean
    sink(made->value); // $ flow
    sink(made->code); // $ clean
    return 0;
}
