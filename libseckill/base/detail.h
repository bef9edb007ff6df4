/* What an English message says, as JSON, so that a page can say it in its reader's language. */
#pragma once

#include <json.h>
#include <stdarg.h>

/* A signature is the name of a rule and then a name for each argument of the message's format:
 * "range param min max" with "%s must be from %d to %d." gives
 * {"rule": "range", "param": "stock", "min": 0, "max": 9}. An argument named _ is left out.
 * Arguments may be strings, integers and doubles. The caller owns the result.
 *
 * Each rule needs a text in web/admin/texts or web/buyer/texts. */
json_object *sk_detail_make(const char *signature, const char *format, va_list args);
