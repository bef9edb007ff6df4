/* Importing an event's codes from a file. */
#include "flow/import.h"
#include "api/admin/admin.h"
#include "http/body.h"
#include "format/multipart.h"
#include "base/warnings.h"

#define UPLOAD_SIZE_MAX (64 * 1024 * 1024)
#define OPTION_SIZE_MAX 256
#define SAMPLE_CODES 5

static bool is_sent_as_form(const sk_request_t *request)
{
    return sk_body_has_type(request->r, "application/x-www-form-urlencoded");
}

/* curl joins `--data-binary @file -d dryRun=1` into one body, which must not pass for a file. */
static bool has_form_field(sk_span_t body, sk_span_t joined_name)
{
    return sk_span_starts_with(body, sk_span_after(joined_name, strlen("&"))) ||
           memmem(body.bytes, body.size, joined_name.bytes, joined_name.size);
}

static sk_outcome_t read_upload(sk_request_t *request, sk_span_t *upload)
{
    sk_body_t body;
    SK_TRY(sk_body_read(request->r, UPLOAD_SIZE_MAX, "64 MiB", &body));
    *upload = (sk_span_t){ body.bytes, body.size };
    if (sk_body_has_type(request->r, "multipart/form-data")) {
        const char *type = apr_table_get(request->r->headers_in, "Content-Type");
        SK_TRY(sk_multipart_read(request->pool, type, *upload, request->params, upload));
        return sk_params_refuse_unknown(request->params, "dryRun, column, file");
    }
    if (has_form_field(*upload, SK_SPAN("&dryRun=")) ||
        has_form_field(*upload, SK_SPAN("&column=")) ||
        has_form_field(*upload, SK_SPAN("&codes=")) || has_form_field(*upload, SK_SPAN("&file=")))
        return sk_fail(SK_BAD_REQUEST, "The body must be the file itself, or multipart/form-data. "
                                       "Put dryRun and column in the query.");
    return SK_OK;
}

/* A ticked checkbox sends "on". */
static sk_outcome_t read_dry_run(const sk_params_t *params, bool *dry_run)
{
    const char *text = "0";
    SK_TRY(sk_params_text(params, "dryRun", OPTION_SIZE_MAX, &text));
    *dry_run = strcmp(text, "1") == 0 || strcmp(text, "true") == 0 || strcmp(text, "on") == 0;
    if (*dry_run || strcmp(text, "0") == 0 || strcmp(text, "false") == 0)
        return SK_OK;
    return sk_fail(SK_BAD_REQUEST, "dryRun must be 1 or 0.");
}

static sk_outcome_t read_file(sk_request_t *request, bool *dry_run, sk_code_file_t *file)
{
    sk_span_t upload;
    const char *column = "";
    SK_TRY(read_upload(request, &upload));
    SK_TRY(read_dry_run(request->params, dry_run));
    SK_TRY(sk_params_text(request->params, "column", OPTION_SIZE_MAX, &column));
    SK_TRY(sk_code_file_read(request->pool, upload, column, file));
    if (is_sent_as_form(request) && sk_span_last_line(upload) == 1)
        sk_warn(file->warnings, "The body is a single line. If the file has more, send it with "
                                "curl --data-binary: -d removes line ends.");
    return SK_OK;
}

static void describe_file(json_object *reply, const sk_code_file_t *file)
{
    json_object *warnings = sk_json_add_array(reply, "warnings");
    for (int i = 0; i < file->warnings->nelts; i++)
        sk_json_append_text(warnings, APR_ARRAY_IDX(file->warnings, i, const char *));
    sk_json_set_text(reply, "encoding", file->encoding);
    sk_json_set_text(reply, "column", file->column);
    sk_json_set_text(reply, "header", file->header);
    json_object *sample = sk_json_add_array(reply, "sample");
    for (size_t i = 0; i < file->count && i < SAMPLE_CODES; i++)
        sk_json_append_text(sample, file->codes[i]);
}

static void describe_result(json_object *reply, const sk_import_t *result, bool dry_run)
{
    sk_json_set_integer(reply, "added", result->added);
    sk_json_set_integer(reply, "known", result->known);
    sk_json_set_integer(reply, "stock", result->stock);
    sk_json_set_boolean(reply, "dryRun", dry_run);
}

sk_outcome_t sk_api_import(sk_request_t *request)
{
    int64_t event_id;
    bool dry_run;
    sk_code_file_t file;
    sk_import_t result;
    SK_TRY(sk_request_target_id(request, &event_id));
    /* Before the stores are opened: MySQL would drop a session that idles through an upload. */
    SK_TRY(read_file(request, &dry_run, &file));
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(dry_run ? sk_import_rehearse(&request->stores, request->pool, event_id, &file, &result)
                   : sk_import(&request->stores, request->pool, event_id, &file, &result));
    describe_result(sk_request_reply(request), &result, dry_run);
    describe_file(request->reply, &file);
    return SK_OK;
}
