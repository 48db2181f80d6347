// Data is kept behind a header in the same allocation.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

struct header { const char *label; size_t size; };

static char *create(const char *text) {
    struct header *header = malloc(sizeof *header + strlen(text) + 1);
    header->label = "safe";
    return strcpy((char *)(header + 1), text);
}

static struct header *header_of(char *text) { return (struct header *)text - 1; }

int main(void) {
    char *marked = create(source()), *plain = create("safe");
    sink(marked); // $ flow
    sink(plain); // $ clean
    sink((char *)(header_of(marked) + 1)); // $ flow
    header_of(plain)->label = source();
    sink(header_of(plain)->label); // $ flow
    return 0;
}
