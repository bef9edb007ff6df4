#include "sms/sms.h"

#include "base/text.h"
#include "sms/provider.h"

#include <apr_lib.h>
#include <apr_strings.h>
#include <apr_uri.h>
#include <httpd.h>

#define CODE_SIZE_MAX 80
#define CODE_DIGITS_MAX 5

static const sk_sms_provider_t *const providers[] = { &sk_sms_http, &sk_sms_twilio, &sk_sms_aliyun,
                                                      &sk_sms_tencent, NULL };

static const struct {
    const char *name;
    const char *placeholders;
    const char *directive; /* of our own wording */
    bool carries_code;
} kinds[SK_SMS_KIND_COUNT] = {
    [SK_SMS_CODE] = { "code", SK_SMS_CODE_NAMES, "SeckillSmsTemplate", true },
    [SK_SMS_OFFER] = { "offer", SK_SMS_OFFER_NAMES, "SeckillSmsOfferTemplate", false },
    [SK_SMS_VERIFICATION] = { "verification", SK_SMS_VERIFICATION_NAMES, "SeckillSmsVerifyTemplate",
                              true },
};

sk_outcome_t sk_sms_choose_provider(sk_sms_config_t *config, const char *name)
{
    for (const sk_sms_provider_t *const *provider = providers; *provider; provider++)
        if (strcasecmp(name, (*provider)->name) == 0) {
            config->provider = *provider;
            return SK_OK;
        }
    return sk_fail(SK_BAD_REQUEST, "Give http, twilio, aliyun or tencent.");
}

sk_outcome_t sk_sms_read_approved_template(apr_pool_t *pool, sk_sms_config_t *config,
                                           const char *arguments)
{
    if (!sk_text_is_utf8(arguments, strlen(arguments)))
        return sk_fail(SK_BAD_REQUEST, "Save the configuration file as UTF-8.");
    const char *name = ap_getword_conf(pool, &arguments), *id = ap_getword_conf(pool, &arguments);
    sk_sms_kind_t kind = 0;
    while (kind < SK_SMS_KIND_COUNT && strcasecmp(name, kinds[kind].name) != 0)
        kind++;
    if (kind == SK_SMS_KIND_COUNT || !*id || strchr(id, '{'))
        return sk_fail(SK_BAD_REQUEST,
                       "Give code, offer or verification, the template's id, and its parameters.");
    sk_sms_wording_t *wording = &config->wordings[kind];
    wording->approved_id = id;
    wording->parameters = apr_array_make(pool, 2, sizeof(const char *));
    while (*arguments) {
        const char *parameter = ap_getword_conf(pool, &arguments);
        SK_TRY(sk_template_check(pool, parameter, kinds[kind].placeholders));
        APR_ARRAY_PUSH(wording->parameters, const char *) = parameter;
    }
    return SK_OK;
}

static const char *check_wording(apr_pool_t *pool, const sk_sms_config_t *config,
                                 sk_sms_kind_t kind)
{
    const sk_sms_wording_t *wording = &config->wordings[kind];
    bool needs_approval = config->provider->needs_approved_templates;
    if (wording->approved_id && !needs_approval)
        return apr_psprintf(pool, "SeckillSmsApprovedTemplate is not for the provider %s. Use %s.",
                            config->provider->name, kinds[kind].directive);
    if (!kinds[kind].carries_code)
        return NULL;
    if (!needs_approval)
        return strstr(wording->text, "{code}")
                   ? NULL
                   : apr_psprintf(pool, "%s must have {code}.", kinds[kind].directive);
    if (wording->approved_id && strstr(apr_array_pstrcat(pool, wording->parameters, ' '), "{code}"))
        return NULL;
    return apr_psprintf(pool,
                        "SeckillSmsProvider %s needs SeckillSmsApprovedTemplate %s, with a "
                        "parameter that has {code}.",
                        config->provider->name, kinds[kind].name);
}

/* A line that is left from an earlier gateway would send this provider's key there. */
static const char *complete_account(apr_pool_t *pool, sk_sms_config_t *config)
{
    apr_uri_t uri;
    if (!config->url)
        config->url = config->provider->url;
    if (config->body || config->header || strpbrk(config->url, "{?#@") ||
        apr_uri_parse(pool, config->url, &uri) != APR_SUCCESS || !uri.hostname || !*uri.hostname)
        return "With this SeckillSmsProvider, remove SeckillSmsBody and SeckillSmsHeader. "
               "SeckillSmsUrl is optional, and only an address, with no query or {name}.";
    if (!config->account || !config->secret || !config->sender)
        return apr_psprintf(pool,
                            "SeckillSmsProvider %s needs SeckillSmsAccount, SeckillSmsSecretFile "
                            "and SeckillSmsSender.",
                            config->provider->name);
    return NULL;
}

const char *sk_sms_complete(apr_pool_t *pool, sk_sms_config_t *config)
{
    const char *problem = config->provider->url ? complete_account(pool, config) : NULL;
    if (!config->url)
        return config->account ? "SeckillSmsAccount needs SeckillSmsProvider." : NULL;
    if (!problem)
        problem = config->provider->check(config);
    for (sk_sms_kind_t kind = 0; kind < SK_SMS_KIND_COUNT && !problem; kind++)
        problem = check_wording(pool, config, kind);
    return problem;
}

const char *sk_sms_compose(apr_pool_t *pool, const sk_sms_config_t *config, const sk_sms_t *sms,
                           sk_post_t *post)
{
    if (config->provider->needs_approved_templates && !config->wordings[sms->kind].approved_id)
        return apr_psprintf(pool, "SeckillSmsApprovedTemplate %s is not set",
                            kinds[sms->kind].name);
    config->provider->compose(pool, config, sms, post);
    return NULL;
}

/* Providers' explanations quote the phone, the text or the request that was signed. So only the
 * code is kept, and only if it is a word with too few digits for a phone or a verification code. */
static bool is_safe_to_log(const char *code, const char *secret)
{
    int digits = 0;
    for (const char *each = code; *each; each++) {
        if (!apr_isalnum(*each) && *each != '.' && *each != '_')
            return false;
        digits += apr_isdigit(*each) ? 1 : 0;
    }
    return *code && digits <= CODE_DIGITS_MAX && strlen(code) <= CODE_SIZE_MAX &&
           !strstr(code, secret);
}

/* An unknown code may be a wrong key or an empty balance, which the operator can put right. So it
 * is the gateway's failure, and the message is kept. */
static sk_receipt_kind_t meaning_of(const sk_sms_provider_t *provider, const char *code, int status)
{
    for (const sk_sms_meaning_t *meaning = provider->meanings; code && meaning->code; meaning++)
        if (strcmp(code, meaning->code) == 0)
            return meaning->kind;
    return status == HTTP_TOO_MANY_REQUESTS ? SK_RECEIPT_THROTTLED : SK_RECEIPT_FAILED;
}

sk_receipt_t sk_sms_read_receipt(apr_pool_t *pool, const sk_sms_config_t *config,
                                 const sk_post_result_t *result)
{
    const sk_sms_provider_t *provider = config->provider;
    if (!provider->find_code || !result->status)
        return (sk_receipt_t){ result->error ? SK_RECEIPT_FAILED : SK_RECEIPT_TAKEN,
                               result->error };
    const char *code = provider->find_code(sk_json_own(pool, json_tokener_parse(result->body)));
    sk_receipt_kind_t kind = meaning_of(provider, code, result->status);
    if (kind == SK_RECEIPT_TAKEN || (!code && !result->error && !provider->confirms_by_code))
        return (sk_receipt_t){ SK_RECEIPT_TAKEN, NULL };
    if (code && is_safe_to_log(code, config->secret))
        return (sk_receipt_t){ kind, apr_psprintf(pool, "%s: %s", provider->name, code) };
    return (sk_receipt_t){ kind, result->error ? result->error : "The reply was not understood" };
}
