int convert(int value) { (void)value; return 0; }
