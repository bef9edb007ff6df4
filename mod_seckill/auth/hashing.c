#include "auth/hashing.h"

#include "config.h"
#include "http/workers.h"
#include "shm/node.h"
#include "system/pool.h"

#define TURN_WAIT_MS 2000
/* A refusal is far quicker than a claim. Refused at once, clients that retry at once would send
 * many requests for each of a rush's, and take most of the CPU. */
#define PLACE_WAIT_MS 250

static sk_outcome_t refuse(void)
{
    return sk_fail(SK_BUSY, "Too many people are logging in. Try again in a moment.");
}

/* The permit gets a pool of its own. In the request's pool, it would stay taken until a slow client
 * had read the reply. */
sk_outcome_t sk_hashing_admit(sk_request_t *request, sk_handler_t *handle)
{
    apr_pool_t *place = sk_pool_make(request->pool);
    int64_t places = sk_config.password_hashes * SK_HASHING_PLACES_PER_HASH;
    bool has_place = sk_permits_queue(&sk_node->hashing_places, place, places, PLACE_WAIT_MS,
                                      sk_workers_max() / 4);
    sk_outcome_t outcome = has_place ? handle(request) : refuse();
    apr_pool_destroy(place);
    return outcome;
}

static sk_outcome_t in_turn(sk_request_t *request,
                            sk_outcome_t (*hash)(sk_password_t *password, const char *text),
                            sk_password_t *password, const char *text)
{
    sk_request_close_stores(request, SK_OK);
    apr_pool_t *turn = sk_pool_make(request->pool);
    sk_outcome_t outcome =
        sk_permits_take(&sk_node->hashing_turns, turn, sk_config.password_hashes, TURN_WAIT_MS)
            ? hash(password, text)
            : refuse();
    apr_pool_destroy(turn);
    return outcome;
}

sk_outcome_t sk_hashing_set(sk_request_t *request, sk_password_t *password, const char *text)
{
    return in_turn(request, sk_password_set, password, text);
}

sk_outcome_t sk_hashing_verify(sk_request_t *request, sk_password_t *password, const char *text)
{
    return in_turn(request, sk_password_verify, password, text);
}
