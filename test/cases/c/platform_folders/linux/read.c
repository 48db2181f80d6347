int convert(int value);

int linux_read(int value) { return convert(value); }
