// Arrays of pointers and of characters keep their rows apart.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static const char *last(const char **list) { while (list[1]) list++; return *list; }

int main(void) {
    const char *list[] = {"safe", source(), NULL};
    sink(list[0]); // $ clean
    sink(last(list)); // $ flow
    char rows[2][8] = {"safe"};
    strcpy(rows[1], source());
    sink(rows[0]); // $ clean
    sink(rows[1]); // $ flow
    char **copies = calloc(2, sizeof *copies);
    copies[0] = strdup(list[0]);
    copies[1] = strdup(list[1]);
    sink(copies[0]); // $ clean
    sink(copies[1]); // $ flow
    char flat[2][8];
    memcpy(flat, rows, sizeof rows);
    sink(flat[1]); // $ flow
    return 0;
}
