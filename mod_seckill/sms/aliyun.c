/* Alibaba Cloud's SendSms of 2017-05-25: a query, signed with ACS3-HMAC-SHA256. */
#include "base/random.h"
#include "base/times.h"
#include "sms/digest.h"
#include "sms/provider.h"
#include "system/clock.h"

#include <apr_strings.h>
#include <apr_uri.h>
#include <string.h>

#define ALGORITHM "ACS3-HMAC-SHA256"

static const sk_sms_meaning_t meanings[] = {
    { "OK", SK_RECEIPT_TAKEN },
    { "Throttling", SK_RECEIPT_THROTTLED },
    { "Throttling.Api", SK_RECEIPT_THROTTLED },
    { "Throttling.User", SK_RECEIPT_THROTTLED },
    { "isv.BUSINESS_LIMIT_CONTROL", SK_RECEIPT_DEFERRED },
    { "isv.BLACK_KEY_CONTROL_LIMIT", SK_RECEIPT_REFUSED },
    { "isv.DOMESTIC_NUMBER_NOT_SUPPORTED", SK_RECEIPT_REFUSED },
    { "isv.MOBILE_NUMBER_ILLEGAL", SK_RECEIPT_REFUSED },
    { "isv.PARAM_LENGTH_LIMIT", SK_RECEIPT_REFUSED },
    { "isv.PARAM_NOT_SUPPORT_URL", SK_RECEIPT_REFUSED },
    { "isv.SMS_CONTENT_ILLEGAL", SK_RECEIPT_REFUSED },
    { 0 },
};

static const char *check(const sk_sms_config_t *config)
{
    for (sk_sms_kind_t kind = 0; kind < SK_SMS_KIND_COUNT; kind++) {
        const apr_array_header_t *parameters = config->wordings[kind].parameters;
        for (int i = 0; parameters && i < parameters->nelts; i++) {
            const char *parameter = APR_ARRAY_IDX(parameters, i, const char *);
            size_t name_size = strcspn(parameter, "={");
            if (name_size == 0 || parameter[name_size] != '=')
                return "For Alibaba Cloud, name each parameter of SeckillSmsApprovedTemplate, as "
                       "in code={code}.";
        }
    }
    return NULL;
}

static const char *parameters_of(apr_pool_t *pool, const sk_sms_wording_t *wording,
                                 const sk_sms_t *sms)
{
    json_object *object = sk_json_object(pool);
    for (int i = 0; i < wording->parameters->nelts; i++) {
        const char *parameter = APR_ARRAY_IDX(wording->parameters, i, const char *);
        size_t name_size = strcspn(parameter, "=");
        sk_json_set_text(
            object, apr_pstrmemdup(pool, parameter, name_size),
            sk_template_fill(pool, parameter + name_size + 1, SK_TEMPLATE_PLAIN, sms->values));
    }
    return sk_json_text(object);
}

static void sign(apr_pool_t *pool, const sk_sms_config_t *config, sk_post_t *post)
{
    apr_uri_t uri;
    apr_uri_parse(pool, post->url, &uri);
    char now[SK_INSTANT_TEXT_SIZE], nonce[SK_TOKEN_SIZE];
    sk_instant_format(sk_clock_wall_ms(), now);
    sk_random_tokens(&nonce, 1);
    const char *body_hash = sk_digest_hex(pool, sk_digest_hash(post->body));
    /* In the alphabet's order, in which they are signed. */
    const sk_template_value_t headers[] = {
        { "content-type", "application/x-www-form-urlencoded" },
        { "host", uri.hostinfo },
        { "x-acs-action", "SendSms" },
        { "x-acs-content-sha256", body_hash },
        { "x-acs-date", apr_psprintf(pool, "%.19sZ", now) },
        { "x-acs-signature-nonce", nonce },
        { "x-acs-version", "2017-05-25" },
    };
    const char *lines = "", *names = "";
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++) {
        sk_post_add_header(post, headers[i].name, headers[i].value);
        lines = apr_pstrcat(pool, lines, headers[i].name, ":", headers[i].value, "\n", NULL);
        names = apr_pstrcat(pool, names, i ? ";" : "", headers[i].name, NULL);
    }
    const char *request = apr_psprintf(pool, "POST\n%s\n%s\n%s\n%s\n%s", uri.path ? uri.path : "/",
                                       uri.query, lines, names, body_hash);
    sk_digest_t signature = sk_digest_hmac(
        config->secret, strlen(config->secret),
        apr_pstrcat(pool, ALGORITHM "\n", sk_digest_hex(pool, sk_digest_hash(request)), NULL));
    sk_post_add_header(post, "Authorization",
                       apr_psprintf(pool, ALGORITHM " Credential=%s,SignedHeaders=%s,Signature=%s",
                                    config->account, names, sk_digest_hex(pool, signature)));
}

static void compose(apr_pool_t *pool, const sk_sms_config_t *config, const sk_sms_t *sms,
                    sk_post_t *post)
{
    const sk_sms_wording_t *wording = &config->wordings[sms->kind];
    const sk_template_value_t values[] = { { "digits", sms->phone + 1 },
                                           { "sender", config->sender },
                                           { "id", wording->approved_id },
                                           { "parameters", parameters_of(pool, wording, sms) },
                                           { 0 } };
    /* In the alphabet's order too. */
    const char *query = sk_template_fill(
        pool,
        "PhoneNumbers={digits}&SignName={sender}&TemplateCode={id}&TemplateParam={parameters}",
        SK_TEMPLATE_URL, values);
    post->url = apr_pstrcat(pool, config->url, "?", query, NULL);
    post->body = "";
    sk_post_add_header(post, "Accept", "application/json");
    sign(pool, config, post);
}

static const char *find_code(json_object *reply)
{
    return sk_sms_find(reply, "/Code");
}

const sk_sms_provider_t sk_sms_aliyun = {
    .name = "aliyun",
    .url = "https://dysmsapi.aliyuncs.com/",
    .needs_approved_templates = true,
    .check = check,
    .compose = compose,
    .find_code = find_code,
    .confirms_by_code = true,
    .meanings = meanings,
};
