// A cursor kept in a struct or passed by address writes into its buffer.
#include <stdio.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

struct writer { char *next; int count; };

static void put(struct writer *writer, char c) { *writer->next++ = c; writer->count++; }
static char take(const char **cursor) { return *(*cursor)++; }

static void drain(struct writer *writer, const char *text) {
    while (*text) put(writer, take(&text));
    put(writer, 0);
}

int main(void) {
    char marked[8], plain[8];
    struct writer a = {marked, 0}, b = {plain, 0};
    drain(&a, source());
    drain(&b, "safe");
    sink(marked); // $ flow
    sink(plain); // $ clean
    return 0;
}
