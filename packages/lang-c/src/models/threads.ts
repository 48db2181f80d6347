/** Threads, locks and atomic operations. */
import { assign, fn, inert, suffixed } from "./notation.ts";

/** The type of an object whose parts are read and written in no known order. */
export const SHARED = "shared";

/** The argument passes through the handle, so that the thread also sees what is put into it after the start. */
const START = [
  `handle: ${SHARED}`,
  "argument -> handle#argument",
  "start(handle#argument) -> handle#returned",
  ...assign("thread", "handle"),
];

/** Which thread exits is not known, so any join may get the value. */
const EXITS = '@state("pthread_exit") -> exits';

const threading = [
  ...fn("pthread_create", "thread, attributes, start, argument -> number", ...START),
  ...fn("thrd_create", "thread, start, argument -> number", ...START),
  ...fn(
    "pthread_join thrd_join",
    "thread, out -> number",
    EXITS,
    "thread#returned -> out[0]",
    "exits#returned -> out[0]",
  ),
  ...fn("pthread_exit thrd_exit", "value", EXITS, "value -> exits#returned"),
  ...fn("pthread_once call_once", "flag, start -> number", "start()"),
  ...fn(
    "pthread_key_create tss_create",
    "key, destroy -> number",
    `slot: ${SHARED}`,
    ...assign("key", "slot"),
    "destroy(slot#value)",
  ),
  ...fn("pthread_setspecific tss_set", "key, value -> number", "value -> key#value"),
  ...fn("pthread_getspecific tss_get", "key", "key#value -> result"),
  ...inert("pthread_self thrd_current sched_yield thrd_yield", ""),
  ...inert("pthread_detach pthread_cancel pthread_key_delete thrd_detach tss_delete", "handle"),
  ...inert("pthread_equal", "left, right"),
  ...inert(suffixed("pthread_attr_ pthread_mutexattr_ pthread_condattr_", "init", "destroy"), "attributes"),
  ...inert("pthread_attr_setdetachstate pthread_attr_setstacksize pthread_mutexattr_settype", "attributes, value"),
];

const locks = [
  ...inert(suffixed("pthread_mutex_ pthread_spin_ mtx_", "lock", "trylock", "unlock", "destroy"), "lock"),
  ...inert(suffixed("pthread_rwlock_", "rdlock", "wrlock", "tryrdlock", "trywrlock", "unlock", "destroy"), "lock"),
  ...inert(suffixed("pthread_cond_ cnd_", "signal", "broadcast", "destroy"), "condition"),
  ...inert("cnd_init sem_wait sem_trywait sem_post sem_destroy", "lock"),
  ...inert(suffixed("pthread_mutex pthread_spin pthread_rwlock pthread_cond mtx", "_init"), "lock, attributes"),
  ...inert("pthread_cond_wait cnd_wait", "condition, lock"),
  ...inert("pthread_cond_timedwait cnd_timedwait", "condition, lock, deadline"),
  ...inert("sem_init", "lock, shared, count"),
];

// Another thread may read the old value at any time, so no store clears it.
const LOAD = "cell[0] -> result";
const STORE = "value -> cell[0]";
const COMBINE = "value ~> cell[0]";
const UPDATED = [LOAD, COMBINE, "value ~> result"];
const EXPECT = "cell[0] -> expected[0]";
const OPERATORS = ["add", "sub", "and", "or", "xor"];
const GNU_OPERATORS = [...OPERATORS, "nand"];
const C11_UPDATES = suffixed("atomic_fetch_", ...OPERATORS);
const C11_SWAPS = suffixed("atomic_compare_exchange_", "strong", "weak");

const atomics = [
  ...fn("atomic_load", "cell", LOAD),
  ...fn("atomic_load_explicit __atomic_load_n", "cell, order", LOAD),
  ...fn("__atomic_load", "cell, out, order", "cell => out"),
  ...fn("atomic_init atomic_store", "cell, value", STORE),
  ...fn("atomic_store_explicit __atomic_store_n", "cell, value, order", STORE),
  ...fn("__atomic_store", "cell, from, order", "from => cell"),
  ...fn("atomic_exchange __sync_lock_test_and_set", "cell, value", LOAD, STORE),
  ...fn("atomic_exchange_explicit __atomic_exchange_n", "cell, value, order", LOAD, STORE),
  ...fn("__atomic_exchange", "cell, from, out, order", "cell => out", "from => cell"),
  ...fn(C11_SWAPS, "cell, expected, value -> number", EXPECT, STORE),
  ...fn(suffixed(C11_SWAPS, "_explicit"), "cell, expected, value, order, otherwise -> number", EXPECT, STORE),
  ...fn("__atomic_compare_exchange_n", "cell, expected, value, weak, order, otherwise -> number", EXPECT, STORE),
  ...fn(
    "__atomic_compare_exchange",
    "cell, expected, from, weak, order, otherwise -> number",
    "cell => expected",
    "from => cell",
  ),
  ...fn("__sync_val_compare_and_swap", "cell, old, value", LOAD, STORE),
  ...fn("__sync_bool_compare_and_swap", "cell, old, value -> number", STORE),
  ...fn(`${C11_UPDATES} ${suffixed("__sync_fetch_and_", ...GNU_OPERATORS)}`, "cell, value", LOAD, COMBINE),
  ...fn(
    `${suffixed(C11_UPDATES, "_explicit")} ${suffixed("__atomic_fetch_", ...GNU_OPERATORS)}`,
    "cell, value, order",
    LOAD,
    COMBINE,
  ),
  ...fn(suffixed(suffixed("__sync_", ...GNU_OPERATORS), "_and_fetch"), "cell, value", ...UPDATED),
  ...fn(suffixed(suffixed("__atomic_", ...GNU_OPERATORS), "_fetch"), "cell, value, order", ...UPDATED),
  ...inert("atomic_flag_test_and_set atomic_flag_clear __sync_lock_release", "flag"),
  ...inert("__atomic_test_and_set __atomic_clear", "flag, order"),
  ...inert(suffixed("atomic_ __atomic_", "thread_fence", "signal_fence"), "order"),
  ...inert("__sync_synchronize", ""),
];

export const threads = [...threading, ...locks, ...atomics];
