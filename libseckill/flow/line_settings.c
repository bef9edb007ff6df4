#include "flow/line_settings.h"

#include "flow/draw.h"
#include "mysql/draws.h"

sk_outcome_t sk_line_settings_apply(const sk_stores_t *stores, apr_pool_t *pool,
                                    const sk_terms_t *before, sk_terms_t *terms)
{
    if (terms->mode != SK_MODE_DRAW) {
        terms->draw_on_ms = 0;
        return before->mode == SK_MODE_DRAW ? sk_draws_delete(stores->mysql, pool, terms->id)
                                            : SK_OK;
    }
    if (terms->draw_on_ms <= terms->effect_on_ms || terms->draw_on_ms >= sk_terms_end_ms(terms))
        return sk_refuse(SK_BAD_REQUEST, "bad_draw_time",
                         "A draw needs a drawOn after the event's start and before its end.");
    terms->waitlist = true;
    return sk_draw_create(stores, pool, terms->id);
}
