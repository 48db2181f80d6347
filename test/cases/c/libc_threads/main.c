// A thread gets its argument and hands back its result.
#include <pthread.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct job { pthread_mutex_t lock; int input, output, spare; };

static void *work(void *argument) {
    struct job *job = argument;
    pthread_mutex_lock(&job->lock);
    job->output = job->input;
    pthread_mutex_unlock(&job->lock);
    return &job->output;
}

int main(void) {
    struct job marked = {PTHREAD_MUTEX_INITIALIZER, source()}, plain = {PTHREAD_MUTEX_INITIALIZER, 1};
    pthread_t a, b;
    void *result;
    pthread_create(&a, NULL, work, &marked);
    pthread_create(&b, NULL, work, &plain);
    pthread_join(a, &result);
    pthread_join(b, NULL);
    sink(*(int *)result); // $ flow
    sink(marked.output); // $ flow
    sink(marked.spare); // $ clean
    sink(plain.output); // $ clean
    return 0;
}
