#include "flow/import.h"

#include "model/revision.h"
#include "mysql/events.h"
#include "system/pool.h"

#define CHUNK_CODES 5000

typedef struct {
    sk_mysql_t *mysql;
    apr_pool_t *scratch;
    const sk_code_file_t *file;
    sk_import_t *result;
} job_t;

/* Raises terms->stock by the number of these codes that are new. */
typedef sk_outcome_t step_t(const job_t *job, sk_terms_t *terms, const char *const *codes,
                            size_t count);

static sk_outcome_t add_chunk(const job_t *job, sk_terms_t *terms, const char *const *codes,
                              size_t count)
{
    sk_serial_t *serials = apr_palloc(job->scratch, count * sizeof *serials);
    for (size_t i = 0; i < count; i++)
        serials[i] = (sk_serial_t){ codes[i], SK_SCORE_BY_SEQUENCE };
    return sk_serials_add(job->mysql, job->scratch, terms, serials, count);
}

static sk_outcome_t count_chunk(const job_t *job, sk_terms_t *terms, const char *const *codes,
                                size_t count)
{
    return sk_serials_pretend_add(job->mysql, job->scratch, terms, codes, count);
}

static sk_outcome_t compare_chunk(const job_t *job, sk_terms_t *terms, const char *const *codes,
                                  size_t count)
{
    return sk_serials_count_elsewhere(job->mysql, job->scratch, terms->id, codes, count,
                                      job->result->overlaps);
}

static sk_outcome_t run_in_chunks(const job_t *job, sk_terms_t *terms, step_t *step)
{
    int64_t stock_before = terms->stock;
    for (size_t done = 0; done < job->file->count; done += CHUNK_CODES) {
        size_t left = job->file->count - done;
        SK_TRY(step(job, terms, job->file->codes + done, left < CHUNK_CODES ? left : CHUNK_CODES));
        apr_pool_clear(job->scratch);
    }
    int64_t added = terms->stock - stock_before;
    job->result->added = added;
    job->result->known = (int64_t)job->file->count - added;
    job->result->stock = terms->stock;
    job->result->version = terms->version;
    return SK_OK;
}

/* Before the event is locked, so that a pause does not wait for this too. */
static sk_outcome_t find_overlaps(const job_t *job, apr_pool_t *pool, int64_t event_id)
{
    *job->result = (sk_import_t){ .overlaps = apr_array_make(pool, 1, sizeof(sk_overlap_t)) };
    return run_in_chunks(job, &(sk_terms_t){ .id = event_id }, compare_chunk);
}

static sk_outcome_t add_codes(void *job, sk_event_t *event)
{
    return run_in_chunks(job, &event->terms, add_chunk);
}

sk_outcome_t sk_import(const sk_stores_t *stores, apr_pool_t *pool, sk_event_target_t target,
                       const sk_code_file_t *file, sk_import_t *result)
{
    job_t job = { stores->mysql, sk_pool_make(pool), file, result };
    sk_event_t event;
    sk_findings_t findings = { 0 };
    SK_TRY(find_overlaps(&job, pool, target.id));
    SK_TRY(sk_event_change_store(stores, pool, target, "import", add_codes, &job, &event));
    result->version = event.terms.version;
    result->redis_is_behind = stores->redis_is_down ||
                              sk_event_change_announce(stores, pool, target.id, &findings) != SK_OK;
    return SK_OK;
}

sk_outcome_t sk_import_rehearse(const sk_stores_t *stores, apr_pool_t *pool,
                                sk_event_target_t target, const sk_code_file_t *file,
                                sk_import_t *result)
{
    job_t job = { stores->mysql, sk_pool_make(pool), file, result };
    sk_event_t event;
    SK_TRY(sk_events_load(stores->mysql, pool, target.id, &event));
    if (event.terms.closed)
        return sk_refuse(SK_CONFLICT, "closed", "This event is closed. Use a new id.");
    SK_TRY(sk_revision_check("event", event.terms.version, target.if_version));
    SK_TRY(find_overlaps(&job, pool, target.id));
    return run_in_chunks(&job, &event.terms, count_chunk);
}
