// Pointers that memmove shifts within an array are found at their new positions.
#include <stdio.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

int main(void) {
    char marked[8] = "A", *names[] = {"safe", marked};
    memmove(names, names + 1, sizeof *names);
    strcpy(names[0], source());
    sink(marked); // $ flow
    return 0;
}
