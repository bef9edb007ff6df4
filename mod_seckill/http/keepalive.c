#include "http/keepalive.h"

#include "config.h"

#include <ap_mpm.h>
#include <http_connection.h>
#include <util_filter.h>

/* Lives on the worker's stack while it serves one request of a connection. */
typedef struct {
    bool held;
} turn_t;

static int mpm_can_wait;

static turn_t *turn_of(const conn_rec *connection)
{
    return ap_get_module_config(connection->conn_config, &seckill_module);
}

void sk_keepalive_hold(const request_rec *r)
{
    turn_t *turn = turn_of(r->connection);
    if (turn)
        turn->held = true;
}

#ifdef AP_MPMQ_CAN_WAITIO

void sk_keepalive_prepare(void)
{
    if (!sk_config.holds_connections ||
        ap_mpm_query(AP_MPMQ_CAN_WAITIO, &mpm_can_wait) != APR_SUCCESS)
        mpm_can_wait = false;
}

/* Writes without blocking, as the MPM would. What a slow client leaves unread stays with the MPM.
 */
static bool finish_writing(conn_rec *connection)
{
    ap_filter_t *core = connection->output_filters;
    while (core->next)
        core = core->next;
    return core->frec->filter_func.out_func(core, NULL) == APR_SUCCESS &&
           !connection->data_in_output_filters;
}

static void hold(conn_rec *connection)
{
    if (connection->cs->state == CONN_STATE_WRITE_COMPLETION &&
        connection->keepalive == AP_CONN_KEEPALIVE && !connection->data_in_input_filters &&
        finish_writing(connection))
        connection->cs->state = CONN_STATE_ASYNC_WAITIO;
}

#else

void sk_keepalive_prepare(void)
{
}

static void hold(conn_rec *connection)
{
    (void)connection;
}

#endif

int sk_keepalive_process(conn_rec *connection)
{
    if (!mpm_can_wait || !connection->cs || connection->master || turn_of(connection))
        return DECLINED;
    /* No hook runs between a reply and the MPM, so this one runs the others from within. */
    turn_t turn = { 0 };
    ap_set_module_config(connection->conn_config, &seckill_module, &turn);
    int status = ap_run_process_connection(connection);
    ap_set_module_config(connection->conn_config, &seckill_module, NULL);
    if (status == OK && turn.held)
        hold(connection);
    return status;
}
