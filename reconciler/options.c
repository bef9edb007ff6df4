#include "options.h"

#include <getopt.h>
#include <stddef.h>
#include <string.h>

#define USAGE "Usage: seckill-reconciler --config FILE migrate"

const char sk_options_help[] =
    USAGE "\n"
          "\n"
          "Commands:\n"
          "  migrate            create or upgrade the MySQL schema; safe to repeat\n"
          "\n"
          "Options:\n"
          "  -c, --config FILE  where Redis and MySQL are, as \"name = value\" lines\n"
          "  -h, --help         show this text\n"
          "\n"
          "Exit status: 0 done, 2 could not run.\n";

static const struct option long_options[] = {
    { "config", required_argument, NULL, 'c' },
    { "help", no_argument, NULL, 'h' },
    { 0 },
};

/* An unknown option is shown without its value, which may be a password. */
static sk_outcome_t refuse_option(const char *word)
{
    if (optopt != 0)
        return sk_fail(SK_BAD_REQUEST, "-%c is not an option.\n" USAGE, optopt);
    return sk_fail(SK_BAD_REQUEST, "%.*s is not an option.\n" USAGE, (int)strcspn(word, "="), word);
}

static sk_outcome_t parse_command(char **words, sk_options_t *options)
{
    if (!words[0])
        return sk_fail(SK_BAD_REQUEST, "A command is required.\n" USAGE);
    if (strcmp(words[0], "migrate") != 0)
        return sk_fail(SK_BAD_REQUEST, "%s is not a command.\n" USAGE, words[0]);
    if (words[1])
        return sk_fail(SK_BAD_REQUEST, "migrate takes no arguments.\n" USAGE);
    if (!options->config_path)
        return sk_fail(SK_BAD_REQUEST, "--config is required.\n" USAGE);
    options->command = SK_COMMAND_MIGRATE;
    return SK_OK;
}

sk_outcome_t sk_options_parse(int argc, char **argv, sk_options_t *options)
{
    *options = (sk_options_t){ .command = SK_COMMAND_HELP };
    for (int option; (option = getopt_long(argc, argv, ":c:h", long_options, NULL)) != -1;) {
        switch (option) {
        case 'c':
            options->config_path = optarg;
            break;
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
