#include "auth/texting.h"

#include "auth/rate_limit.h"
#include "config.h"

#define ALL_PHONES "all"

sk_outcome_t sk_texting_check_country(const char *phone)
{
    if (sk_config_may_text(phone))
        return SK_OK;
    return sk_refuse(SK_BAD_REQUEST, "country_not_texted country",
                     "phone is in +%d, to which this shop sends no texts.",
                     sk_phone_country(phone));
}

/* The phone's limit comes first, or requests for one number could use up everybody's budget. A
 * buyer who keeps trying while the budget is spent gets those tries back, as no text was sent. */
sk_outcome_t sk_texting_admit_code(sk_request_t *request, const char *phone)
{
    SK_TRY(sk_texting_check_country(phone));
    SK_TRY(sk_limit_buyer(request, SK_LIMIT_SMS, phone));
    sk_outcome_t outcome = sk_limit_buyer(request, SK_LIMIT_VERIFY, ALL_PHONES);
    if (outcome != SK_RATE_LIMITED)
        return outcome;
    SK_TRY(sk_limit_give_back(request, SK_LIMIT_SMS, phone));
    return sk_refuse(outcome, "codes_used_up",
                     "The shop sends no more codes for now. Try again after Retry-After.");
}
