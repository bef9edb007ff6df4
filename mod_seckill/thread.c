#include "thread.h"

#include "system/pool.h"

#include <apr_allocator.h>
#include <apr_thread_mutex.h>
#include <signal.h>

/* mod_dbd allocates from the child's pool, whose allocator prefork shares with requests and does
 * not lock. The mutex must outlive that pool, and nests because prefork destroys the pool from a
 * signal handler. */
void sk_thread_prepare_child(apr_pool_t *child_pool)
{
    apr_allocator_t *allocator = apr_pool_allocator_get(child_pool);
    static apr_thread_mutex_t *mutex;
    if (!apr_allocator_mutex_get(allocator) &&
        apr_thread_mutex_create(&mutex, APR_THREAD_MUTEX_NESTED, sk_pool_make_private()) ==
            APR_SUCCESS)
        apr_allocator_mutex_set(allocator, mutex);
}

bool sk_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument)
{
    static const int faults[] = { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV };
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_setname_np(*thread, name);
    return started;
}
