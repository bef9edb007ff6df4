#include "model/beacon.h"

#include "base/json.h"
#include "base/text.h"
#include "base/times.h"

#include <apr_strings.h>
#include <sodium.h>
#include <string.h>

#define PERIOD_MAX_S 3600
#define SHORT_SIGNATURE_DIGITS 96 /* chains sign on either of the curve's two groups */
#define LONG_SIGNATURE_DIGITS 192

static int64_t integer_in(json_object *reply, const char *name)
{
    json_object *value = NULL;
    json_object_object_get_ex(reply, name, &value);
    return json_object_is_type(value, json_type_int) ? json_object_get_int64(value) : 0;
}

static const char *text_in(json_object *reply, const char *name)
{
    json_object *value = NULL;
    json_object_object_get_ex(reply, name, &value);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

sk_outcome_t sk_beacon_read_info(sk_beacon_t *beacon, const char *reply)
{
    json_object *info = json_tokener_parse(reply);
    int64_t genesis_s = integer_in(info, "genesis_time"), period_s = integer_in(info, "period");
    json_object_put(info);
    if (genesis_s < 1 || genesis_s > SK_INSTANT_MAX_MS / 1000 || period_s < 1 ||
        period_s > PERIOD_MAX_S)
        return sk_fail(SK_UNAVAILABLE, "The reply describes no drand chain");
    beacon->genesis_ms = genesis_s * 1000;
    beacon->period_ms = period_s * 1000;
    return SK_OK;
}

void sk_beacon_fix_round(sk_beacon_t *beacon, int64_t now_ms)
{
    int64_t since_genesis_ms = now_ms + SK_BEACON_LEAD_MS - beacon->genesis_ms;
    if (since_genesis_ms < 0)
        since_genesis_ms = 0;
    beacon->round = 1 + (since_genesis_ms + beacon->period_ms - 1) / beacon->period_ms;
}

int64_t sk_beacon_round_ms(const sk_beacon_t *beacon)
{
    return beacon->genesis_ms + (beacon->round - 1) * beacon->period_ms;
}

static sk_outcome_t take_round(sk_beacon_t *beacon, json_object *reply)
{
    const char *signature = text_in(reply, "signature");
    if (integer_in(reply, "round") != beacon->round)
        return sk_fail(SK_UNAVAILABLE, "The reply is not for this round");
    if (!sk_text_is_hex(signature, SHORT_SIGNATURE_DIGITS) &&
        !sk_text_is_hex(signature, LONG_SIGNATURE_DIGITS))
        return sk_fail(SK_UNAVAILABLE, "The reply has no signature");
    unsigned char bytes[LONG_SIGNATURE_DIGITS / 2], hash[crypto_hash_sha256_BYTES];
    char randomness[sizeof beacon->randomness];
    size_t size;
    sodium_hex2bin(bytes, sizeof bytes, signature, strlen(signature), NULL, &size, NULL);
    crypto_hash_sha256(hash, bytes, size);
    sodium_bin2hex(randomness, sizeof randomness, hash, sizeof hash);
    if (strcmp(randomness, text_in(reply, "randomness")) != 0)
        return sk_fail(SK_UNAVAILABLE, "The randomness is not the hash of the signature");
    memcpy(beacon->randomness, randomness, sizeof randomness);
    apr_cpystrn(beacon->signature, signature, sizeof beacon->signature);
    return SK_OK;
}

sk_outcome_t sk_beacon_read_round(sk_beacon_t *beacon, const char *reply)
{
    json_object *round = json_tokener_parse(reply);
    sk_outcome_t outcome = take_round(beacon, round);
    json_object_put(round);
    return outcome;
}
