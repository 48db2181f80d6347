// strtok goes on in the text that it was last given.
#include <stdio.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

int main(void) {
    char line[16], plain[] = "a b";
    sprintf(line, "a %s", source());
    strtok(line, " ");
    sink(strtok(NULL, " ")); // $ flow
    sink(strtok(plain, " ")); // $ clean
    return 0;
}
