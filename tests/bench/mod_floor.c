/* The least that a handler in this Apache can cost: the floor under the sold-out figure.
 *
 * It answers /floor with an empty 200. Like mod_seckill, it maps no file and so skips the directory
 * walk; without that the floor would be slower than the module. Parsing, <Location> matching,
 * access checks and logging stay on for both. */
#include <httpd.h>
#include <http_config.h>
#include <http_request.h>

static int claim_floor(request_rec *r)
{
    return strcmp(r->uri, "/floor") == 0 ? OK : DECLINED;
}

static void register_hooks(apr_pool_t *pool)
{
    (void)pool;
    ap_hook_translate_name(claim_floor, NULL, NULL, APR_HOOK_FIRST);
    ap_hook_map_to_storage(claim_floor, NULL, NULL, APR_HOOK_FIRST);
    ap_hook_handler(claim_floor, NULL, NULL, APR_HOOK_FIRST);
}

__attribute__((visibility("default"))) module floor_module = {
    STANDARD20_MODULE_STUFF,
    .register_hooks = register_hooks,
};
