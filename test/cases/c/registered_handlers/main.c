// A handler and its context are stored, and called later.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct settings { int secret, level; };
static struct { void (*run)(void *); void *context; } handlers[4];
static int count;

static void on(void (*run)(void *), void *context) { handlers[count].run = run; handlers[count++].context = context; }
static void fire(void) { for (int i = 0; i < count; i++) handlers[i].run(handlers[i].context); }

static void report(void *context) {
    struct settings *settings = context;
    sink(settings->secret); // $ flow
    sink(settings->level); // $ clean
}

int main(void) {
    struct settings settings = {0, 1};
    on(report, &settings);
    settings.secret = source();
    fire();
    return 0;
}
