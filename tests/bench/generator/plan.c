#include "plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool parse_number(const char *text, long *number)
{
    char *end;
    *number = strtol(text, &end, 10);
    return end != text && *end == '\0' && *number >= 0;
}

static bool parse_word(plan_t *plan, const char *word)
{
    const struct {
        const char *prefix;
        long *number;
        const char **text;
    } settings[] = {
        { "port=", &plan->port, NULL },
        { "connections=", &plan->connections, NULL },
        { "own_connections=", &plan->own_connections, NULL },
        { "tls=", &plan->tls, NULL },
        { "requests=", &plan->requests, NULL },
        { "requests_each=", &plan->requests_each, NULL },
        { "seconds=", &plan->seconds, NULL },
        { "until_status=", &plan->until_status, NULL },
        { "timeout_s=", &plan->timeout_s, NULL },
        { "first_phone=", &plan->first_phone, NULL },
        { "guarded_event=", &plan->guarded_event, NULL },
        { "target=", NULL, &plan->target },
        { "script=", NULL, &plan->script_path },
        { "one_each=", &plan->one_each, NULL },
        { "wins=", NULL, &plan->wins_path },
    };
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        size_t length = strlen(settings[i].prefix);
        if (strncmp(word, settings[i].prefix, length) != 0)
            continue;
        if (settings[i].number)
            return parse_number(word + length, settings[i].number);
        *settings[i].text = word + length;
        return true;
    }
    return false;
}

bool plan_parse(plan_t *plan, int count, char **words)
{
    *plan = (plan_t){ .connections = 1, .timeout_s = 30, .first_phone = 13000000000 };
    for (int i = 0; i < count; i++) {
        if (!parse_word(plan, words[i])) {
            fprintf(stderr, "bad setting: %s\n", words[i]);
            return false;
        }
    }
    bool ends = plan->requests || plan->requests_each || plan->seconds;
    if (plan->port && (plan->target || plan->script_path) && plan->connections && plan->timeout_s &&
        ends)
        return true;
    fputs("needs port=, target= or script=, and one of requests=, requests_each= and seconds=\n",
          stderr);
    return false;
}
