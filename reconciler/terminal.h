/* Standard error: messages, and a line of progress if a person is watching. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Warnings repeat what the report says, so they appear only if verbose. */
void sk_terminal_attach(bool verbose);

/* For sk_stores_t's carry_on. Quick work shows nothing. */
bool sk_terminal_show_progress(int64_t event_id, int64_t done, int64_t total);
void sk_terminal_clear_progress(void);
