// Structs, arrays and functions are shared by declaration alone.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct settings { int width, height; };
extern struct settings settings;
extern int table[];
int (*hook)(int);
int width(void), height(void), entry(void), call_hook(int);

static int keep(int value) { return value; }

int main(void) {
    extern int late;
    settings.width = table[1] = late = source();
    sink(width()); // $ flow
    sink(height()); // $ clean
    sink(entry()); // $ flow
    hook = keep;
    sink(call_hook(source())); // $ flow
    int read_late();
    sink(read_late()); // $ flow
    return 0;
}
