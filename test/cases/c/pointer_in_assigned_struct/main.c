// A pointer that a callee stores by assigning a whole struct still aliases its target.
#include <stdio.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

struct entry { const char **value; };

static void put(struct entry *entry, const char **value) { *entry = (struct entry){value}; }

int main(void) {
    const char *name = "safe";
    struct entry entry;
    put(&entry, &name);
    name = source();
    sink(*entry.value); // $ flow
    return 0;
}
