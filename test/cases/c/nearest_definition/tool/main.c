int filter(int value);

int main(void) { return filter(0); }
