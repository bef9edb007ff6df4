/* Sleeping on a word, also across processes. Unlike a lock, a futex has no owner whose death could
 * leave it stuck. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Returns when woken, when the word is not expected, after timeout_ms, or for no reason. A thread
 * that was woken always gets true. */
bool sk_futex_wait(_Atomic uint32_t *word, uint32_t expected, int64_t timeout_ms);
void sk_futex_wake_all(_Atomic uint32_t *word);

/* Wakes the thread that has slept longest. False if none sleeps. */
bool sk_futex_wake_one(_Atomic uint32_t *word);
