#include "http/keepalive.h"

#include "config.h"

#include <ap_mpm.h>
#include <http_connection.h>
#include <util_filter.h>

static int mpm_can_wait;

bool sk_keepalive_is_on(void)
{
    return mpm_can_wait;
}

void sk_keepalive_keep(const request_rec *r)
{
    /* An HTTP/2 request has a connection of its own, inside the real one. */
    conn_rec *connection = r->connection->master ? r->connection->master : r->connection;
    ap_set_module_config(connection->conn_config, &seckill_module, connection);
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
    static _Thread_local bool is_nested;
    if (!mpm_can_wait || !connection->cs || connection->master || is_nested)
        return DECLINED;
    /* No hook runs between a reply and the MPM, so this one runs the others from within. */
    is_nested = true;
    int status = ap_run_process_connection(connection);
    is_nested = false;
    if (status == OK && ap_get_module_config(connection->conn_config, &seckill_module))
        hold(connection);
    return status;
}
