/* What a provider's file gives to sms.c, and what those files share. */
#pragma once

#include "base/json.h"
#include "sms/sms.h"

/* One of a provider's codes that does not mean "the gateway fails". */
typedef struct {
    const char *code;
    sk_receipt_kind_t kind;
} sk_sms_meaning_t;

struct sk_sms_provider {
    const char *name;
    const char *url; /* unless SeckillSmsUrl gives another; NULL if it has none of its own */
    bool needs_approved_templates;
    /* Returns what to change, or NULL. */
    const char *(*check)(const sk_sms_config_t *config);
    void (*compose)(apr_pool_t *pool, const sk_sms_config_t *config, const sk_sms_t *sms,
                    sk_post_t *post);
    /* The code in a reply, which is NULL if it is no JSON. Returns NULL if it has none. Without
     * this function only the HTTP status counts. */
    const char *(*find_code)(json_object *reply);
    bool confirms_by_code;            /* so a 2xx with no code is no success */
    const sk_sms_meaning_t *meanings; /* ends with a NULL code */
};

extern const sk_sms_provider_t sk_sms_twilio, sk_sms_aliyun, sk_sms_tencent;

/* The whole text, where the wording is ours. */
static inline const char *sk_sms_text(apr_pool_t *pool, const sk_sms_config_t *config,
                                      const sk_sms_t *sms)
{
    return sk_template_fill(pool, config->wordings[sms->kind].text, SK_TEMPLATE_PLAIN, sms->values);
}

/* The text or number at a JSON pointer such as "/Response/Error/Code", or NULL. */
static inline const char *sk_sms_find(json_object *reply, const char *pointer)
{
    json_object *value;
    return reply && json_pointer_get(reply, pointer, &value) == 0 ? json_object_get_string(value)
                                                                  : NULL;
}
