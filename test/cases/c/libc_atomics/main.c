// Atomic operations are loads and stores.
#include <stdatomic.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct counters { atomic_int hits, misses; };

int main(void) {
    struct counters counters = {0, 0};
    sink(atomic_fetch_add(&counters.hits, source())); // $ clean
    sink(atomic_load(&counters.hits)); // $ flow
    sink(atomic_load(&counters.misses)); // $ clean
    int cell = 0, expected = 1, value = source(), plain = 0, *pointer = NULL;
    sink(__sync_add_and_fetch(&cell, source())); // $ flow
    __atomic_compare_exchange_n(&cell, &expected, 0, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    sink(expected); // $ flow
    __atomic_store_n(&pointer, &value, __ATOMIC_RELEASE);
    sink(*__atomic_load_n(&pointer, __ATOMIC_ACQUIRE)); // $ flow
    __sync_bool_compare_and_swap(&plain, source(), 1);
    sink(plain); // $ clean
    return 0;
}
