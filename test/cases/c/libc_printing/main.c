// Printing fills a buffer from the format and the values, and not from the size.
#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static char *format(const char *pattern, ...) {
    char *text;
    va_list rest;
    va_start(rest, pattern);
    if (vasprintf(&text, pattern, rest) < 0) text = NULL;
    va_end(rest);
    return text;
}

int main(void) {
    char a[32], b[32], *made;
    int length = snprintf(a, sizeof a, "%s", source());
    snprintf(a + length, sizeof a - length, "%s", "safe");
    sink(a); // $ flow
    snprintf(b, strlen(source()), "%d", 1);
    sink(b); // $ clean
    sprintf(b, source(), 1);
    sink(b); // $ flow
    sprintf(b, "%s", "safe");
    sink(b); // $ clean
    asprintf(&made, "<%s>", a);
    sink(made); // $ flow
    asprintf(&made, "<%s>", b);
    sink(made); // $ clean
    sink(format("%d %s", 1, source())); // $ flow
    sink(format("%s", b)); // $ clean
    return 0;
}
