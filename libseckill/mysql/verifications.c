#include "mysql/verifications.h"

#include "base/text.h"
#include "base/times.h"
#include "mysql/outbox.h"
#include "system/clock.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#define CODE_DIGITS 6
#define CODE_COUNT 1000000
#define ATTEMPTS 5
#define LIFETIME_MS (10 * SK_MINUTE_MS)

typedef struct {
    sk_mysql_t *mysql;
    apr_pool_t *pool;
    const char *quoted_phone;
    const char *guess;
    bool is_right;
} verification_t;

/* A code that is still good is sent again. With a new one, a first text that is only slow would
 * bring a code that no longer works. */
static sk_outcome_t renew_code(void *baton)
{
    const verification_t *verification = baton;
    int64_t message_id, now_ms = sk_clock_wall_ms();
    SK_TRY(sk_outbox_request_verification(verification->mysql, verification->pool, &message_id));
    return sk_mysql_runf(
        verification->mysql, verification->pool,
        "INSERT INTO verifications (phone, code, attempts_left, expires_at_ms, message_id)"
        " VALUES (%s, '%0*" PRIu32 "', %d, %" PRId64 ", %" PRId64 ") ON DUPLICATE KEY UPDATE"
        " code = IF(attempts_left > 0 AND expires_at_ms > %" PRId64 ", code, VALUES(code)),"
        " attempts_left = VALUES(attempts_left), expires_at_ms = VALUES(expires_at_ms),"
        " message_id = VALUES(message_id)",
        verification->quoted_phone, CODE_DIGITS, randombytes_uniform(CODE_COUNT), ATTEMPTS,
        now_ms + LIFETIME_MS, message_id, now_ms);
}

/* Each new code clears away old ones, so the phones of people who gave up do not pile up. */
sk_outcome_t sk_verifications_send(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone)
{
    SK_TRY(sk_mysql_runf(mysql, pool,
                         "DELETE FROM verifications WHERE expires_at_ms < %" PRId64
                         " ORDER BY expires_at_ms LIMIT 100",
                         sk_clock_wall_ms()));
    verification_t verification = { mysql, pool, sk_mysql_quote(mysql, pool, phone), NULL, false };
    return sk_mysql_transact(mysql, renew_code, &verification);
}

/* The row's lock makes guesses that come at once take turns. */
static sk_outcome_t judge_guess(void *baton)
{
    verification_t *verification = baton;
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(verification->mysql, verification->pool, &rows,
                           "SELECT code FROM verifications WHERE phone = %s AND attempts_left > 0"
                           " AND expires_at_ms > %" PRId64 " FOR UPDATE",
                           verification->quoted_phone, sk_clock_wall_ms()));
    MYSQL_ROW row = mysql_fetch_row(rows);
    verification->is_right = row && strlen(verification->guess) == CODE_DIGITS &&
                             sodium_memcmp(row[0], verification->guess, CODE_DIGITS) == 0;
    if (!row || verification->is_right)
        return SK_OK;
    return sk_mysql_runf(
        verification->mysql, verification->pool,
        "UPDATE verifications SET attempts_left = attempts_left - 1 WHERE phone = %s",
        verification->quoted_phone);
}

sk_outcome_t sk_verifications_check(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone,
                                    const char *code)
{
    char digits[CODE_DIGITS + 1];
    const char *guess = sk_text_read_digits(code, digits, sizeof digits) ? digits : "";
    verification_t verification = { mysql, pool, sk_mysql_quote(mysql, pool, phone), guess, false };
    SK_TRY(sk_mysql_transact(mysql, judge_guess, &verification));
    return verification.is_right ? SK_OK : SK_BAD_LOGIN;
}

sk_outcome_t sk_verifications_delete(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone)
{
    return sk_mysql_runf(mysql, pool,
                         "DELETE verifications, messages FROM verifications"
                         " LEFT JOIN messages ON messages.id = message_id WHERE phone = %s",
                         sk_mysql_quote(mysql, pool, phone));
}
