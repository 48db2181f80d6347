// What a thread exits with is what joining it gives.
#include <pthread.h>
#include <stdio.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static void *work(void *argument) {
    sink(argument); // $ clean
    pthread_exit((void *)source());
}

int main(void) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, work, "safe");
    pthread_join(thread, &result);
    sink(result); // $ flow
    return 0;
}
