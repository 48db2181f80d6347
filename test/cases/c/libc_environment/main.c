// A variable of the environment gives back what was set under its name.
#include <stdio.h>
#include <stdlib.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static const char *lookup(const char *name) { return getenv(name); }

int main(void) {
    setenv("MARKED", source(), 1);
    setenv("PLAIN", "safe", 1);
    sink(getenv("MARKED")); // $ flow
    sink(getenv("PLAIN")); // $ clean
    sink(lookup("MARKED")); // $ flow
    return 0;
}
