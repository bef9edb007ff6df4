#include "watch/checklist.h"

#include "base/detail.h"

#include <apr_strings.h>
#include <stdarg.h>

static const char *const grade_names[] = {
    [SK_GRADE_OK] = "ok", [SK_GRADE_WARNING] = "warning", [SK_GRADE_FAILED] = "failed"
};

sk_checklist_t sk_checklist_make(apr_pool_t *pool, json_object *reply)
{
    sk_json_set_boolean(reply, "ready", true);
    return (sk_checklist_t){ .pool = pool,
                             .reply = reply,
                             .checks = sk_json_add_array(reply, "checks") };
}

static void set_current(sk_checklist_t *list, sk_grade_t grade, const char *message)
{
    list->grade = grade;
    sk_json_set_text(list->current, "status", grade_names[grade]);
    sk_json_set_text(list->current, "msg", message);
    if (grade == SK_GRADE_FAILED)
        sk_json_set_boolean(list->reply, "ready", false);
}

void sk_checklist_begin(sk_checklist_t *list, const char *name, const char *all_is_well)
{
    list->current = sk_json_append_object(list->checks);
    sk_json_set_text(list->current, "name", name);
    sk_json_add_array(list->current, "details");
    set_current(list, SK_GRADE_OK, all_is_well);
}

void sk_checklist_fault(sk_checklist_t *list, sk_grade_t grade, const char *signature,
                        const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *message = apr_pvsprintf(list->pool, format, args);
    va_end(args);
    va_start(args, format);
    json_object_array_add(json_object_object_get(list->current, "details"),
                          sk_detail_make(signature, format, args));
    va_end(args);
    if (list->grade != SK_GRADE_OK) {
        const char *earlier = json_object_get_string(json_object_object_get(list->current, "msg"));
        message = apr_pstrcat(list->pool, earlier, " ", message, NULL);
    }
    set_current(list, grade > list->grade ? grade : list->grade, message);
}
