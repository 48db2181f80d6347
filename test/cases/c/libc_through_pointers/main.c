// A library function is modelled also when it is declared by the program or called through a pointer.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

extern char *strcat(char *, const char *);
static const struct { char *(*copy)(char *, const char *); void (*release)(void *); } tools = {strcpy, free};

int main(void) {
    char a[16], b[16] = "", safe[] = "safe";
    tools.copy(a, source());
    sink(a); // $ flow
    (strcat)(b, a);
    sink(b); // $ flow
    tools.copy(a, safe);
    sink(safe); // $ clean
    return 0;
}
