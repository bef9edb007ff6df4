#include "script.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FILLING_MAX_BYTES 33

script_t script_load(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        err(EXIT_FAILURE, "%s", path);
    script_t script = { 0 };
    for (;;) {
        char *request = NULL;
        size_t size = 0;
        if (getdelim(&request, &size, '\0', file) < 0) {
            free(request);
            break;
        }
        const char **longer = reallocarray(script.requests, script.count + 1, sizeof *longer);
        if (!longer)
            err(EXIT_FAILURE, "reallocarray");
        script.requests = longer;
        script.requests[script.count++] = request;
    }
    fclose(file);
    if (script.count == 0)
        errx(EXIT_FAILURE, "%s has no request", path);
    return script;
}

int script_format(char *text, size_t size, const char *request, long phone)
{
    size_t length = 0;
    while (*request) {
        size_t plain = strcspn(request + 1, "{") + 1;
        if (length + plain + FILLING_MAX_BYTES > size)
            return -1;
        if (strncmp(request, "{phone}", strlen("{phone}")) == 0) {
            length += (size_t)snprintf(text + length, size - length, "%ld", phone);
            request += strlen("{phone}");
        } else if (strncmp(request, "{token}", strlen("{token}")) == 0) {
            length += (size_t)snprintf(text + length, size - length, "%032lx", phone);
            request += strlen("{token}");
        } else {
            memcpy(text + length, request, plain);
            length += plain;
            request += plain;
        }
    }
    return (int)length;
}
