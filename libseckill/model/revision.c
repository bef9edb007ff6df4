#include "model/revision.h"

#include <inttypes.h>

sk_outcome_t sk_revision_check(const char *subject, int64_t version, const int64_t *if_version)
{
    if (!if_version || *if_version == version)
        return SK_OK;
    if (*if_version == 0)
        return sk_refuse(SK_CONFLICT, "id_taken", "This %s exists already.", subject);
    if (version == 0)
        return sk_refuse(SK_CONFLICT, "gone", "This %s does not exist.", subject);
    return sk_refuse(SK_CONFLICT, "changed", "This %s has changed: it is at version %" PRId64 ".",
                     subject, version);
}
