#include "base/outcome.h"

#include "base/detail.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *reason;
    int status;
    const char *message;
} outcomes[] = {
#define OUTCOME_ROW(name, reason, status, message) { reason, status, message },
    SK_OUTCOMES(OUTCOME_ROW)
};

static _Thread_local struct {
    sk_outcome_t outcome;
    char text[640];
    char detail[1024];
} last_failure;

const char *sk_outcome_reason(sk_outcome_t outcome)
{
    return outcomes[outcome].reason;
}

int sk_outcome_status(sk_outcome_t outcome)
{
    return outcomes[outcome].status;
}

const char *sk_outcome_message(sk_outcome_t outcome)
{
    return outcomes[outcome].message;
}

sk_outcome_t sk_outcome_named(const char *reason)
{
    for (sk_outcome_t outcome = SK_OK; outcome < SK_OUTCOME_COUNT; outcome++)
        if (strcmp(outcomes[outcome].reason, reason) == 0)
            return outcome;
    return SK_UNAVAILABLE;
}

static void note_detail(const char *signature, const char *format, va_list args)
{
    json_object *detail = sk_detail_make(signature, format, args);
    const char *json = json_object_to_json_string_ext(detail, JSON_C_TO_STRING_PLAIN);
    if (strlen(json) < sizeof last_failure.detail)
        memcpy(last_failure.detail, json, strlen(json) + 1);
    json_object_put(detail);
}

void sk_cause_note(sk_outcome_t outcome, const char *signature, const char *format, ...)
{
    char text[sizeof last_failure.text];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    last_failure.detail[0] = '\0';
    if (signature) {
        va_start(args, format);
        note_detail(signature, format, args);
        va_end(args);
    }
    memcpy(last_failure.text, text, strlen(text) + 1);
    last_failure.outcome = outcome;
}

const char *sk_cause(sk_outcome_t outcome)
{
    bool noted = outcome != SK_OK && last_failure.outcome == outcome;
    return noted ? last_failure.text : sk_outcome_message(outcome);
}

const char *sk_cause_detail(sk_outcome_t outcome)
{
    bool noted = outcome != SK_OK && last_failure.outcome == outcome;
    return noted && last_failure.detail[0] ? last_failure.detail : NULL;
}

void sk_cause_forget(void)
{
    last_failure.outcome = SK_OK;
}
