/* What shows only when a file's codes are seen side by side. */
#pragma once

#include "import/code_file.h"

/* Adds to the file's warnings. SK_BAD_REQUEST if a spreadsheet has plainly rounded the codes. */
sk_outcome_t sk_code_review(apr_pool_t *pool, const sk_code_file_t *file);
