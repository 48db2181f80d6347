// Variable arguments keep their positions, and may be pointers to write through.
#include <stdarg.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int second(int count, ...) {
    va_list rest;
    va_start(rest, count);
    (void)va_arg(rest, int);
    int value = va_arg(rest, int);
    va_end(rest);
    return value;
}

static int sum_list(int count, va_list rest) {
    va_list again;
    va_copy(again, rest);
    int total = 0;
    while (count--) total += va_arg(again, int);
    va_end(again);
    return total;
}

static int sum(int count, ...) {
    va_list rest;
    va_start(rest, count);
    int total = sum_list(count, rest);
    va_end(rest);
    return total;
}

static void fill(int value, ...) {
    va_list rest;
    va_start(rest, value);
    for (int *out; (out = va_arg(rest, int *));) *out = value;
    va_end(rest);
}

int main(void) {
    sink(second(2, 0, source())); // $ flow
    sink(second(2, source(), 0)); // $ clean
    sink(sum(3, 0, 0, source())); // $ flow
    sink(sum(2, 1, 2)); // $ clean
    int a = 0, b = 0, c = 0;
    fill(source(), &a, &b, (int *)0);
    fill(1, &c, (int *)0);
    sink(b); // $ flow
    sink(c); // $ clean
    return 0;
}
