// A copy replaces or extends its destination, and leaves its input alone.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

struct user { char name[16], role[16]; };

int main(void) {
    char a[32], b[32] = "safe", c[32];
    strcpy(a, source());
    strcat(a, b);
    sink(a); // $ flow
    sink(b); // $ clean
    strcpy(a + strlen(a), "!");
    sink(a); // $ flow
    strcpy(a + 4, "!");
    sink(a); // $ flow
    strcpy(a, "safe");
    sink(a); // $ clean
    strcpy(stpcpy(c, "x"), source());
    sink(c); // $ flow
    sink(strdup(source())); // $ flow
    sink(strndup(b, strlen(source()))); // $ clean
    struct user user = {"", "safe"};
    strncpy(user.name, source(), sizeof user.name);
    sink(user.name); // $ flow
    sink(user.role); // $ clean
    memcpy(a, source(), 5);
    sink(a); // $ flow
    __builtin___strcpy_chk(b, source(), sizeof b);
    sink(b); // $ flow
    return 0;
}
