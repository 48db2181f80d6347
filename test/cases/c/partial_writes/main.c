// A short write leaves the rest of a buffer as it was.
#include <stdio.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static void terminate(char *text, int at) { text[at] = 0; }

int main(void) {
    char a[16], b[16] = "safe", c[16];
    strcpy(a, source());
    a[8] = 0;
    terminate(a, 9);
    sink(a); // $ flow
    char *either = a[0] ? b : a;
    strcpy(either, "safe");
    sink(a); // $ flow
    char rows[2][8];
    for (int i = 0; i < 2; i++) strcpy(rows[i], i ? "safe" : source());
    sink(rows[0]); // $ flow
    strcpy(c + 8, source());
    memset(c, 0, 4);
    sink(c + 8); // $ flow
    sink("safe"); // $ clean
    return 0;
}
