// Scanning fills each target, and nothing beside it.
#include <stdarg.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct size { int width, height; };

static void parse(const char *text, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    vsscanf(text, format, rest);
    va_end(rest);
}

int main(void) {
    char text[32];
    sprintf(text, "1 %d", source());
    int first, second, plain, wrapped;
    struct size size = {0, 0};
    sscanf(text, "%d %d", &first, &second);
    sink(second); // $ flow
    sscanf("1", "%d", &plain);
    sink(plain); // $ clean
    sscanf(text, "%*d %d", &size.width);
    sink(size.width); // $ flow
    sink(size.height); // $ clean
    parse(text, "%*d %d", &wrapped);
    sink(wrapped); // $ flow
    return 0;
}
