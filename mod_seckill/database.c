/* mod_dbd's MySQL driver has no time-outs, so a frozen server would block its caller for ever. Each
 * borrowed connection, a *loan*, therefore gets a thread of its own, the *warden*:
 *
 * 1. The warden opens the connection. The borrower waits for that up to SeckillMySQLTimeout, and
 *    then gives up and leaves the warden behind, *stuck*.
 * 2. The borrower runs its statements. If one overruns, the warden shuts the socket down, which
 *    makes the borrower's call return with an error.
 * 3. When the borrower's pool is cleared, the warden hands the connection back to mod_dbd. */
#include "database.h"

#include "config.h"
#include "mysql/schema.h"
#include "shm/futex.h"
#include "shm/outage.h"
#include "system/clock.h"
#include "system/pool.h"
#include "thread.h"

#include <apr_dbd.h>
#include <apr_strings.h>
#include <fcntl.h>
#include <mod_dbd.h>
#include <sys/socket.h>
#include <unistd.h>

#define OPEN_ATTEMPTS 2 /* mod_dbd gives up on the first pooled connection that it finds dead */
#define WATCH_PERIOD_MS 100
#define STUCK_WARDENS_MAX 8
#define STUCK_RETRY_MS 10000

enum {
    OPENING,
    LENT,
    FAILED,
    RETURNED /* the loan now belongs to the warden alone */
};

typedef struct {
    apr_pool_t *pool;
    _Atomic uint32_t phase;
    _Atomic int64_t deadline_ms; /* of the statement under way, or 0 */
    sk_mysql_t mysql;
    const char *failure;
} loan_t;

static _Atomic int wardens, stuck_wardens;
static _Atomic int64_t last_stuck_ms;

/* mod_dbd does not tell its caller why it could not connect. To learn whether it was, say, a wrong
 * password, connect once without it. Only the first failure of an outage is logged, so later ones
 * skip this. */
static const char *diagnose(apr_pool_t *pool)
{
    const apr_dbd_driver_t *driver;
    apr_dbd_t *handle;
    const char *error = "mod_dbd has no connection to give";
    if (!sk_outage_is_on(SK_OUTAGE_MYSQL) &&
        apr_dbd_get_driver(pool, "mysql", &driver) == APR_SUCCESS &&
        apr_dbd_open_ex(driver, pool, sk_config.dbd_params, &handle, &error) == APR_SUCCESS)
        apr_dbd_close(driver, handle);
    return error;
}

static ap_dbd_t *open_connection(loan_t *loan)
{
    APR_OPTIONAL_FN_TYPE(ap_dbd_open) *dbd_open = APR_RETRIEVE_OPTIONAL_FN(ap_dbd_open);
    ap_dbd_t *dbd = NULL;
    for (int i = 0; !dbd && i < OPEN_ATTEMPTS; i++)
        dbd = dbd_open(loan->pool, sk_config.server);
    if (dbd)
        loan->mysql.handle = apr_dbd_native_handle(dbd->driver, dbd->handle);
    else
        loan->failure = diagnose(loan->pool);
    return dbd;
}

static void watch_until_returned(loan_t *loan, int socket)
{
    for (uint32_t phase; (phase = loan->phase) != RETURNED;) {
        int64_t deadline_ms = loan->deadline_ms;
        if (deadline_ms && sk_clock_steady_ms() > deadline_ms)
            shutdown(socket, SHUT_RDWR);
        sk_futex_wait(&loan->phase, phase, WATCH_PERIOD_MS);
    }
}

static void *run_warden(void *baton)
{
    loan_t *loan = baton;
    ap_dbd_t *dbd = open_connection(loan);
    /* A duplicate, because the client library closes its descriptor after an error. A buyer's
     * connection could then get the same number, and be shut down in its place. */
    int socket = dbd ? fcntl((int)mysql_get_socket(loan->mysql.handle), F_DUPFD_CLOEXEC, 0) : -1;
    uint32_t opening = OPENING;
    if (!atomic_compare_exchange_strong(&loan->phase, &opening, dbd ? LENT : FAILED))
        stuck_wardens--;
    sk_futex_wake_all(&loan->phase);
    watch_until_returned(loan, socket);
    if (dbd) {
        (APR_RETRIEVE_OPTIONAL_FN(ap_dbd_close))(sk_config.server, dbd);
        close(socket);
    }
    apr_pool_destroy(loan->pool);
    wardens--;
    return NULL;
}

static void note_waiting(void *baton, bool waiting)
{
    loan_t *loan = baton;
    loan->deadline_ms = waiting ? sk_clock_steady_ms() + sk_config.mysql_timeout_ms : 0;
}

static apr_status_t give_back(void *baton)
{
    loan_t *loan = baton;
    if (loan->phase == LENT)
        sk_mysql_end_session(&loan->mysql);
    _Atomic uint32_t *phase = &loan->phase;
    if (atomic_exchange(phase, RETURNED) == OPENING) {
        stuck_wardens++;
        last_stuck_ms = sk_clock_steady_ms();
    }
    sk_futex_wake_all(phase);
    return APR_SUCCESS;
}

static loan_t *start_loan(apr_pool_t *borrower_pool)
{
    apr_pool_t *pool = sk_pool_make_private();
    loan_t *loan = apr_pcalloc(pool, sizeof *loan);
    loan->pool = pool;
    loan->mysql = (sk_mysql_t){ .watch = note_waiting, .watch_baton = loan };
    pthread_t warden;
    wardens++;
    if (!sk_thread_start(&warden, "sk-warden", run_warden, loan)) {
        wardens--;
        apr_pool_destroy(pool);
        return NULL;
    }
    pthread_detach(warden);
    apr_pool_cleanup_register(borrower_pool, loan, give_back, apr_pool_cleanup_null);
    return loan;
}

static sk_outcome_t borrow(apr_pool_t *pool, sk_mysql_t **mysql)
{
    int64_t now_ms = sk_clock_steady_ms();
    if (stuck_wardens >= STUCK_WARDENS_MAX && now_ms < last_stuck_ms + STUCK_RETRY_MS)
        return sk_fail(SK_UNAVAILABLE, "earlier attempts to connect have not returned");
    loan_t *loan = start_loan(pool);
    if (!loan)
        return sk_fail(SK_UNAVAILABLE, "cannot start a thread");
    for (int64_t deadline_ms = now_ms + sk_config.mysql_timeout_ms; loan->phase == OPENING;) {
        int64_t left_ms = deadline_ms - sk_clock_steady_ms();
        if (left_ms <= 0)
            return sk_fail(SK_UNAVAILABLE, "no connection within SeckillMySQLTimeout");
        sk_futex_wait(&loan->phase, OPENING, left_ms);
    }
    if (loan->phase == FAILED)
        return sk_fail(SK_UNAVAILABLE, "%s", loan->failure);
    *mysql = &loan->mysql;
    SK_TRY(sk_mysql_begin_session(*mysql));
    return sk_schema_check(*mysql, pool);
}

sk_outcome_t sk_database_borrow(apr_pool_t *pool, sk_mysql_t **mysql)
{
    sk_outcome_t outcome = borrow(pool, mysql);
    if (outcome != SK_OK) {
        *mysql = NULL;
        sk_outage_begin(SK_OUTAGE_MYSQL);
    }
    return outcome;
}

bool sk_database_is_in_use(void)
{
    return wardens > 0;
}
