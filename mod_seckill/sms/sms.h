/* SMS gateways. Each provider is a row of one table, and has a file of its own that writes its
 * requests and reads its answers. Nothing here sends, or keeps any state. Any thread. */
#pragma once

#include "format/template.h"
#include "model/message.h"
#include "system/post.h"

#define SK_SMS_CODE_NAMES "{code} {desc} {order}"
#define SK_SMS_OFFER_NAMES "{deadline} {payUrl} {amount} {currency} {desc} {event} {order}"
#define SK_SMS_VERIFICATION_NAMES "{code}"

typedef enum {
    SK_SMS_CODE,
    SK_SMS_OFFER,
    SK_SMS_VERIFICATION,
    SK_SMS_KIND_COUNT
} sk_sms_kind_t;

/* How one kind of text is worded: by us, or by a template that the provider has approved. */
typedef struct {
    const char *text;
    const char *approved_id;        /* NULL without SeckillSmsApprovedTemplate */
    apr_array_header_t *parameters; /* of const char *, such as "code={code}" or "{code}" */
} sk_sms_wording_t;

typedef struct sk_sms_provider sk_sms_provider_t;

typedef struct {
    const sk_sms_provider_t *provider;
    const char *url; /* NULL without a gateway, once sk_sms_complete has run */
    const char *body;
    const char *header;
    const char *account;
    const char *secret;
    const char *sender;
    const char *app;
    const char *region;
    int64_t per_second; /* 0 for no limit */
    sk_sms_wording_t wordings[SK_SMS_KIND_COUNT];
} sk_sms_config_t;

typedef struct {
    sk_sms_kind_t kind;
    const char *phone;
    const sk_template_value_t *values;
} sk_sms_t;

extern const sk_sms_provider_t sk_sms_http;

/* These read a directive. A failure is SK_BAD_REQUEST, and says what to write. */
sk_outcome_t sk_sms_choose_provider(sk_sms_config_t *config, const char *name);
sk_outcome_t sk_sms_read_approved_template(apr_pool_t *pool, sk_sms_config_t *config,
                                           const char *arguments);

/* After the last directive. Returns what to change, or NULL. */
const char *sk_sms_complete(apr_pool_t *pool, sk_sms_config_t *config);

/* Fills in post, or returns why this text cannot be sent. */
const char *sk_sms_compose(apr_pool_t *pool, const sk_sms_config_t *config, const sk_sms_t *sms,
                           sk_post_t *post);

sk_receipt_t sk_sms_read_receipt(apr_pool_t *pool, const sk_sms_config_t *config,
                                 const sk_post_result_t *result);
