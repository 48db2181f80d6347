// A time survives being split up and printed.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int main(void) {
    time_t marked = source(), plain = 1;
    struct tm parts;
    gmtime_r(&marked, &parts);
    sink(timegm(&parts)); // $ flow
    sink(parts.tm_hour * 3600 + parts.tm_min * 60 + parts.tm_sec); // $ flow
    sink(gmtime(&plain)->tm_sec); // $ clean
    sink(difftime(marked, 0)); // $ flow
    char text[8];
    parts.tm_year -= 70 + 1900 - 4242;
    strftime(text, sizeof text, "%Y", &parts);
    sink(atoi(text)); // $ flow
    return 0;
}
