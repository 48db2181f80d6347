static int (*listener)(int *);

int apply(int (*callback)(int, int), int a, int b) { return callback(b, a); }

void subscribe(int (*callback)(int *)) { listener = callback; }

int notify(int value) { return listener(&value); }
