int filter(int value) { (void)value; return 0; }
int keep(int value) { return value; }
