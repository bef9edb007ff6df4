#include "flow/refund.h"

#include "mysql/audit.h"
#include "mysql/ledger.h"
#include "mysql/orders.h"
#include "mysql/payments.h"
#include "stores/notify.h"

#include <string.h>

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    const sk_refund_t *refund;
    sk_order_t *order;
} refunding_t;

static sk_outcome_t record_return(const refunding_t *work, const sk_payment_t *payment)
{
    const sk_stores_t *stores = work->stores;
    SK_TRY(sk_payments_return(stores->mysql, work->pool, payment, stores->actor));
    SK_TRY(sk_notify_shop_of_payment(stores, work->pool, work->order, payment->id, "returned"));
    sk_audit_entry_t entry = { 0, stores->actor, "refund", work->order->event_id,
                               sk_json_object(work->pool) };
    sk_json_set_text(entry.detail, "order", work->order->id);
    return sk_audit_note(stores->mysql, work->pool, &entry);
}

static sk_outcome_t lock_and_record(void *baton)
{
    const refunding_t *work = baton;
    const sk_refund_t *refund = work->refund;
    sk_ledger_t ledger;
    SK_TRY(sk_orders_lock(work->stores->mysql, work->pool, refund->order_id, work->order));
    SK_TRY(sk_order_check_version(work->order, refund->if_version));
    SK_TRY(sk_ledger_read(work->stores->mysql, work->pool, work->order, 1, &ledger));
    const apr_array_header_t *bookings = sk_ledger_of(&ledger, refund->order_id);
    bool was_owed = false, was_returned = false;
    for (int i = 0; i < bookings->nelts; i++) {
        const sk_booking_t *booking = &APR_ARRAY_IDX(bookings, i, sk_booking_t);
        if (refund->payment_id && strcmp(refund->payment_id, booking->payment.id) != 0)
            continue;
        sk_fate_t fate = sk_booking_fate(booking);
        was_owed |= fate == SK_FATE_OWED;
        was_returned |= fate == SK_FATE_RETURNED;
        if (fate == SK_FATE_OWED)
            SK_TRY(record_return(work, &booking->payment));
    }
    if (was_owed || (was_returned && !refund->if_version))
        return SK_OK;
    if (was_returned)
        return sk_refuse(SK_CONFLICT, "already_returned",
                         "This money has already been recorded as returned.");
    return sk_refuse(SK_CONFLICT, "not_owed",
                     "No such money is owed. A payment that has bought a unit is owed "
                     "only once its order is cancelled.");
}

sk_outcome_t sk_refund(const sk_stores_t *stores, apr_pool_t *pool, const sk_refund_t *refund,
                       sk_order_t *order)
{
    return sk_mysql_transact(stores->mysql, lock_and_record,
                             &(refunding_t){ stores, pool, refund, order });
}
