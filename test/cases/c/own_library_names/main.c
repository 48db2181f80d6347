// A function that the program defines is not the library's of that name.
#include <stdio.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static char *strdup(const char *text) { (void)text; return "safe"; }
static const char *index(const char *a, const char *b) { (void)a; return b; }

int main(void) {
    sink(strdup(source())); // $ clean
    sink(index("safe", source())); // $ flow
    return 0;
}
