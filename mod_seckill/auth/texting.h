/* Which texts a visitor may cause. The shop pays for each, and a fraudster is paid for those that
 * go to numbers of theirs, which are mostly abroad. */
#pragma once

#include "http/request.h"

/* Refuses a phone outside SeckillSmsCountries. */
sk_outcome_t sk_texting_check_country(const char *phone);

/* Counts one verification code against the phone's limit, and against the budget of all phones. */
sk_outcome_t sk_texting_admit_code(sk_request_t *request, const char *phone);
