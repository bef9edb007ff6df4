#include "http/workers.h"

#include <ap_mpm.h>
#include <sys/param.h>

int64_t sk_workers_max(void)
{
    int children = 1, threads = 1;
    ap_mpm_query(AP_MPMQ_MAX_DAEMONS, &children);
    ap_mpm_query(AP_MPMQ_MAX_THREADS, &threads);
    return (int64_t)children * MAX(threads, 1);
}
