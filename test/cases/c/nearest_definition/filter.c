int filter(int value) { (void)value; return 0; }
