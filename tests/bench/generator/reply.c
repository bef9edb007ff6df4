#include "reply.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NOT_MODIFIED 304 /* has no body, and no Content-Length */

/* What follows the prefix, or NULL. */
static const char *after(const char *line, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncasecmp(line, prefix, length) == 0 ? line + length : NULL;
}

reply_state_t reply_parse(reply_t *reply, const char *text, size_t length)
{
    const char *head_end = strstr(text, "\r\n\r\n");
    if (!head_end)
        return REPLY_PARTIAL;
    const char *status = after(text, "HTTP/1.1 ");
    if (!status)
        return REPLY_MALFORMED;

    *reply = (reply_t){ .status = (int)strtol(status, NULL, 10), .body = head_end + 4 };
    long promised = reply->status == NOT_MODIFIED ? 0 : -1;
    for (const char *line = text; line < head_end; line = strchr(line, '\n') + 1) {
        const char *value = after(line, "Content-Length:");
        if (value)
            promised = strtol(value, NULL, 10);
        else if (after(line, "Connection: close"))
            reply->closes = true;
    }
    long received = (long)length - (reply->body - text);
    if (received > promised || reply->status < 100 || reply->status > 599)
        return REPLY_MALFORMED;
    return received == promised ? REPLY_WHOLE : REPLY_PARTIAL;
}
