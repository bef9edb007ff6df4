/* The bench's load generator. Unlike wrk, it can send an exact number of requests, counts the time
 * to connect, and tells which buyer a reply answers. plan.c lists its settings. */
#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "crowd.h"

static void allow_many_open_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        err(EXIT_FAILURE, "getrlimit");
    limit.rlim_cur = limit.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
        err(EXIT_FAILURE, "setrlimit");
}

int main(int argc, char **argv)
{
    plan_t plan;
    if (!plan_parse(&plan, argc - 1, argv + 1))
        return EXIT_FAILURE;
    allow_many_open_files();
    signal(SIGPIPE, SIG_IGN);

    FILE *wins = plan.wins_path ? fopen(plan.wins_path, "w") : NULL;
    if (plan.wins_path && !wins)
        err(EXIT_FAILURE, "%s", plan.wins_path);
    crowd_run(&plan, wins);
    if (wins && (ferror(wins) || fclose(wins) != 0))
        err(EXIT_FAILURE, "%s", plan.wins_path);
    return EXIT_SUCCESS;
}
