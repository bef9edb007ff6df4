/* Any gateway whose request the operator can write as a template. */
#include "sms/provider.h"

#include <string.h>

static bool is_told(const sk_sms_config_t *config, const char *placeholder)
{
    const char *parts[] = { config->url, config->body, config->header };
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i] && strstr(parts[i], placeholder))
            return true;
    return false;
}

static const char *check(const sk_sms_config_t *config)
{
    if (!is_told(config, "{text}") || (!is_told(config, "{phone}") && !is_told(config, "{digits}")))
        return "SeckillSmsUrl or SeckillSmsBody must have {text}, and {phone} or {digits}.";
    if (config->header && !strchr(config->header, ':'))
        return "SeckillSmsHeader must have the form \"Name: value\".";
    if (is_told(config, "{secret}") && !config->secret)
        return "The SMS gateway's {secret} has no value. Add SeckillSmsSecretFile.";
    return NULL;
}

static void compose(apr_pool_t *pool, const sk_sms_config_t *config, const sk_sms_t *sms,
                    sk_post_t *post)
{
    const sk_template_value_t secret[] = { { "secret", config->secret }, { 0 } };
    const sk_template_value_t values[] = { { "phone", sms->phone },
                                           { "digits", sms->phone + 1 },
                                           { "text", sk_sms_text(pool, config, sms) },
                                           secret[0],
                                           { 0 } };
    post->url = sk_template_fill(pool, config->url, SK_TEMPLATE_URL, values);
    if (config->header)
        APR_ARRAY_PUSH(post->headers, const char *) =
            sk_template_fill(pool, config->header, SK_TEMPLATE_PLAIN, secret);
    if (!config->body)
        return;
    bool is_json = config->body[0] == '{' || config->body[0] == '[';
    post->body =
        sk_template_fill(pool, config->body, is_json ? SK_TEMPLATE_JSON : SK_TEMPLATE_URL, values);
    sk_post_add_header(post, "Content-Type",
                       is_json ? "application/json" : "application/x-www-form-urlencoded");
}

const sk_sms_provider_t sk_sms_http = { .name = "http", .check = check, .compose = compose };
