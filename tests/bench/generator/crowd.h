/* Connections to one loopback port, on each of which buyers ask one after another.
 *
 * No request is sent twice. After a failure or "Connection: close", the next buyer connects anew,
 * and the time that takes is part of that buyer's latency. */
#pragma once

#include <stdio.h>

#include "plan.h"

/* Prints the tally. Writes the phone and the body of each 200 to wins, unless that is NULL.
 * Exits if this machine, not the server, is at fault, or if a reply cannot be read. */
void crowd_run(const plan_t *plan, FILE *wins);
