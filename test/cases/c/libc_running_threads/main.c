// A thread sees what is put into its argument after it has started.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct mailbox { sem_t ready; int letter, spare; };

static void *receive(void *argument) {
    struct mailbox *box = argument;
    sem_wait(&box->ready);
    sink(box->letter); // $ flow
    sink(box->spare); // $ clean
    return NULL;
}

int main(void) {
    struct mailbox box = {.letter = 0};
    pthread_t thread;
    sem_init(&box.ready, 0, 0);
    pthread_create(&thread, NULL, receive, &box);
    box.letter = source();
    sem_post(&box.ready);
    pthread_join(thread, NULL);
    return 0;
}
