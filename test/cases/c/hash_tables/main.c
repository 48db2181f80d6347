// Values are kept behind void pointers in buckets.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

struct entry { char *key; void *value; struct entry *next; };
struct table { struct entry **buckets; size_t size; };
struct user { const char *name, *role; };

static struct table *table_new(void) {
    struct table *table = malloc(sizeof *table);
    table->buckets = calloc(table->size = 8, sizeof *table->buckets);
    return table;
}

static void table_put(struct table *table, const char *key, void *value) {
    struct entry **bucket = &table->buckets[key[0] % table->size], *entry = malloc(sizeof *entry);
    *entry = (struct entry){strdup(key), value, *bucket};
    *bucket = entry;
}

static void *table_get(const struct table *table, const char *key) {
    for (struct entry *entry = table->buckets[key[0] % table->size]; entry; entry = entry->next)
        if (!strcmp(entry->key, key)) return entry->value;
    return NULL;
}

int main(void) {
    struct table *users = table_new(), *others = table_new();
    struct user user = {"safe", "safe"}, other = user;
    table_put(users, "a", &user);
    table_put(others, "a", &other);
    user.name = source();
    struct user *found = table_get(users, "a");
    sink(found->name); // $ flow
    sink(found->role); // $ clean
    sink(((struct user *)table_get(others, "a"))->name); // $ clean
    return 0;
}
