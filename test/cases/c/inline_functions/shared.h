#pragma once

static int held;
static inline int same(int value) { return value; }
static inline void hold(int value) { held = value; }
static inline int get_held(void) { return held; }
