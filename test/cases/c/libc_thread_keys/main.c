// Each key holds its own value.
#include <pthread.h>
#include <stdio.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static pthread_key_t marked, plain;
static pthread_once_t once = PTHREAD_ONCE_INIT;

static void create(void) {
    pthread_key_create(&marked, NULL);
    pthread_key_create(&plain, NULL);
}

static const char *current(void) { return pthread_getspecific(marked); }

int main(void) {
    pthread_once(&once, create);
    pthread_setspecific(marked, source());
    pthread_setspecific(plain, "safe");
    sink(current()); // $ flow
    sink(pthread_getspecific(plain)); // $ clean
    return 0;
}
