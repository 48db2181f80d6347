// A search gives a pointer into the text, and nothing of what was sought.
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

int main(void) {
    char line[32], plain[] = "a=safe", pair[] = "a=........";
    sprintf(line, "a=%s,b", source());
    sink(strchr(line, '=') + 1); // $ flow
    sink(strstr(line, "=")); // $ flow
    sink(strrchr(plain, source()[4] + '=')); // $ clean
    strcpy(strchr(pair, '=') + 1, source());
    sink(pair); // $ flow
    char *rest, *cursor = pair;
    sink(strtok_r(strdup(line), ",", &rest)); // $ flow
    strtok_r(line, "=", &rest);
    sink(strtok_r(NULL, ",", &rest)); // $ flow
    strsep(&cursor, "=");
    sink(cursor); // $ flow
    sink(strsep(&cursor, "=")); // $ flow
    char *other;
    sink(strtok_r(plain, source(), &other)); // $ clean
    return 0;
}
