#include "options.h"

#include "model/event.h"
#include "base/text.h"

#include <getopt.h>
#include <stddef.h>
#include <string.h>

#define USAGE                                                                     \
    "Usage: seckill-reconciler --config FILE [--event ID] [--dry-run] [--full]\n" \
    "                          [--json] [--verbose]\n"                            \
    "       seckill-reconciler --config FILE migrate"

const char sk_options_help[] =
    USAGE "\n"
          "\n"
          "Compares Redis with MySQL and repairs what differs. It prints nothing when all\n"
          "agrees, and is safe to run during a sale.\n"
          "\n"
          "Commands:\n"
          "  migrate            create or upgrade the MySQL schema; safe to repeat\n"
          "\n"
          "Options:\n"
          "  -c, --config FILE  where Redis and MySQL are, as \"name = value\" lines\n"
          "  -e, --event ID     only this event\n"
          "  -n, --dry-run      say what differs, and change nothing\n"
          "  -f, --full         compare every unit, even where the counts agree\n"
          "  -j, --json         print every event's result as JSON\n"
          "  -v, --verbose      also list the events that agree\n"
          "  -V, --version      show the version\n"
          "  -h, --help         show this text\n"
          "\n"
          "Exit status: 0 agreed or repaired, 1 differences remain, 2 could not run.\n";

static const struct option long_options[] = {
    { "config", required_argument, NULL, 'c' },
    { "event", required_argument, NULL, 'e' },
    { "dry-run", no_argument, NULL, 'n' },
    { "full", no_argument, NULL, 'f' },
    { "json", no_argument, NULL, 'j' },
    { "verbose", no_argument, NULL, 'v' },
    { "version", no_argument, NULL, 'V' },
    { "help", no_argument, NULL, 'h' },
    { 0 },
};

/* An unknown option is shown without its value, which may be a password. */
static sk_outcome_t refuse_option(const char *word)
{
    if (optopt != 0 && strncmp(word, "--", 2) != 0)
        return sk_fail(SK_BAD_REQUEST, "-%c is not an option.\n" USAGE, optopt);
    return sk_fail(SK_BAD_REQUEST, "%.*s %s.\n" USAGE, (int)strcspn(word, "="), word,
                   optopt ? "takes no value" : "is not an option");
}

static sk_outcome_t parse_command(char **words, sk_options_t *options)
{
    if (words[0] && strcmp(words[0], "migrate") != 0)
        return sk_fail(SK_BAD_REQUEST, "%s is not a command.\n" USAGE, words[0]);
    if (words[0] && words[1])
        return sk_fail(SK_BAD_REQUEST, "migrate takes no arguments.\n" USAGE);
    if (words[0] && (options->event_id || options->dry_run || options->full || options->json))
        return sk_fail(SK_BAD_REQUEST, "migrate takes no option but --config.\n" USAGE);
    if (!options->config_path)
        return sk_fail(SK_BAD_REQUEST, "--config is required.\n" USAGE);
    options->task = words[0] ? SK_TASK_MIGRATE : SK_TASK_RECONCILE;
    return SK_OK;
}

sk_outcome_t sk_options_parse(int argc, char **argv, sk_options_t *options)
{
    *options = (sk_options_t){ .task = SK_TASK_HELP };
    for (int option; (option = getopt_long(argc, argv, ":c:e:nfjvVh", long_options, NULL)) != -1;) {
        switch (option) {
        case 'c':
            options->config_path = optarg;
            break;
        case 'e':
            if (!sk_text_to_integer(optarg, 1, SK_EVENT_ID_MAX, &options->event_id))
                return sk_fail(SK_BAD_REQUEST, "--event must be a positive whole number.");
            break;
        case 'n':
            options->dry_run = true;
            break;
        case 'f':
            options->full = true;
            break;
        case 'j':
            options->json = true;
            break;
        case 'v':
            options->verbose = true;
            break;
        case 'V':
            options->task = SK_TASK_VERSION;
            return SK_OK;
        case 'h':
            return SK_OK;
        case ':':
            return sk_fail(SK_BAD_REQUEST, "%s needs a value.\n" USAGE, argv[optind - 1]);
        default:
            return refuse_option(argv[optind - 1]);
        }
    }
    return parse_command(argv + optind, options);
}
