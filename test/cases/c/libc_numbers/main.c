// Conversions and arithmetic pass values on, also through their out-parameters.
#include <arpa/inet.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int main(void) {
    char text[32], *end, *other;
    sprintf(text, "1 %d", source());
    sink(atoi(text + 2)); // $ flow
    strtol(text, &end, 10);
    sink(strtoul(end, NULL, 10)); // $ flow
    sink(strtod("1 2", &other)); // $ clean
    sink(atoi(other)); // $ clean
    sink(sqrt(pow(source(), 2))); // $ flow
    double whole;
    modf(source() + 0.5, &whole);
    sink(whole); // $ flow
    sink(div(source(), 1).quot); // $ flow
    sink(ntohl(htonl(source()))); // $ flow
    sink(__builtin_bswap32(__builtin_bswap32(source()))); // $ flow
    int sum;
    __builtin_add_overflow(source(), 0, &sum);
    sink(sum); // $ flow
    sink(toupper(source() - 4242) + 4242); // $ flow
    sink(abs(-1)); // $ clean
    return 0;
}
