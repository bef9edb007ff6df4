/* The author of a change may name the version of what they saw, as the parameter ifVersion. Every
 * if_version in the library is that number, or NULL if any version will do. */
#pragma once

#include "base/outcome.h"

#include <stdint.h>

/* SK_CONFLICT unless version is the one named. What does not exist has version 0. subject is a
 * word for the message, such as "event". */
sk_outcome_t sk_revision_check(const char *subject, int64_t version, const int64_t *if_version);
