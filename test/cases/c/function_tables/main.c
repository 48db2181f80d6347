// A table of functions is indexed, searched and passed around.
#include <stdio.h>
#include <string.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int keep(int value) { return value; }
static int drop(int value) { (void)value; return 0; }

typedef int (*filter)(int);
static const filter filters[] = {keep, drop};
static const struct command { const char *name; filter run; } commands[] = {{"drop", drop}, {"keep", &keep}, {0}};

static filter find(const char *name) {
    for (const struct command *command = commands; command->name; command++)
        if (!strcmp(command->name, name)) return command->run;
    return NULL;
}

static int (*dropper(void))(int) { return drop; }

int main(void) {
    sink(filters[0](source())); // $ flow
    sink(filters[1](source())); // $ clean
    sink((*commands[1].run)(source())); // $ flow
    sink(find("keep")(source())); // $ flow
    sink(find("keep")(1)); // $ clean
    sink(dropper()(source())); // $ clean
    return 0;
}
