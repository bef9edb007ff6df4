#include "shm/batches.h"

#include "shm/futex.h"
#include "system/clock.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* A ticket's state is a phase and, above it, a number.
 *
 *   phase      set by      number        next
 *   IDLE                                 FILLING
 *   FILLING    request                   ASKED
 *   ASKED      request     of this use   ANSWERING, or IDLE at the time-out
 *   ANSWERING  dispatcher  its pid       ANSWERED, or ABANDONED at the time-out
 *   ANSWERED   dispatcher                IDLE
 *   ABANDONED  request     that pid      IDLE, once that dispatcher has stopped writing
 *
 * ABANDONED keeps a frozen dispatcher from waking up to write into the next buyer's ticket. */
enum {
    IDLE,
    FILLING,
    ASKED,
    ANSWERING,
    ANSWERED,
    ABANDONED,
    PHASES = 8
};

typedef struct {
    sk_ask_t ask;
    sk_answer_t answer;
} body_t;

static uint32_t state_of(uint32_t phase, uint64_t number)
{
    return (uint32_t)number * PHASES + phase;
}

static bool change(_Atomic uint32_t *state, uint32_t from, uint32_t to)
{
    return atomic_compare_exchange_strong(state, &from, to);
}

static void raise_to(_Atomic int *value, int floor)
{
    int seen = *value;
    while (seen < floor && !atomic_compare_exchange_weak(value, &seen, floor))
        continue;
}

static int ticket_count(const sk_batches_t *batches)
{
    return batches->slot_count * batches->tickets_per_slot;
}

sk_slot_t *sk_batches_slot(sk_batches_t *batches, int slot)
{
    return (sk_slot_t *)(batches + 1) + slot;
}

static body_t *body_at(sk_batches_t *batches, int index)
{
    return (body_t *)sk_batches_slot(batches, batches->slot_count) + index;
}

/* The states are apart from the bodies, so that a scan touches few cache lines. */
static _Atomic uint32_t *state_at(sk_batches_t *batches, int index)
{
    return (_Atomic uint32_t *)body_at(batches, ticket_count(batches)) + index;
}

size_t sk_batches_size(int slot_count, int tickets_per_slot)
{
    size_t tickets_size = (size_t)tickets_per_slot * (sizeof(body_t) + sizeof(uint32_t));
    return sizeof(sk_batches_t) + (size_t)slot_count * (sizeof(sk_slot_t) + tickets_size);
}

bool sk_batches_init(sk_batches_t *batches, int slot_count, int tickets_per_slot)
{
    batches->slot_count = slot_count;
    batches->tickets_per_slot = tickets_per_slot;
    batches->doorbell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    return batches->doorbell >= 0;
}

int sk_batches_join(sk_batches_t *batches)
{
    for (int slot = 0; slot < batches->slot_count; slot++) {
        pid_t nobody = 0;
        if (atomic_compare_exchange_strong(&sk_batches_slot(batches, slot)->child, &nobody,
                                           getpid())) {
            raise_to(&batches->slots_used, slot + 1);
            return slot;
        }
    }
    return -1;
}

/* Gives up a ticket, unless its state has changed from seen. */
static bool leave(_Atomic uint32_t *state, uint32_t seen)
{
    bool being_written = seen % PHASES == ANSWERING || seen % PHASES == ABANDONED;
    return change(state, seen, being_written ? state_of(ABANDONED, seen / PHASES) : IDLE);
}

static void vacate(sk_batches_t *batches, int slot_index)
{
    sk_slot_t *slot = sk_batches_slot(batches, slot_index);
    for (int i = 0; i < slot->tickets_used; i++) {
        _Atomic uint32_t *state = state_at(batches, slot_index * batches->tickets_per_slot + i);
        while (!leave(state, *state))
            continue;
    }
    slot->open = 0;
    slot->admitted = slot->reported = slot->batches = slot->largest_batch = 0;
    slot->child = 0;
}

void sk_batches_forget_child(sk_batches_t *batches, pid_t child)
{
    for (int slot = 0; slot < batches->slots_used; slot++)
        if (sk_batches_slot(batches, slot)->child == child)
            vacate(batches, slot);
    for (int i = 0; i < batches->slots_used * batches->tickets_per_slot; i++) {
        _Atomic uint32_t *state = state_at(batches, i);
        if (*state == state_of(ANSWERING, (uint64_t)child))
            change(state, state_of(ANSWERING, (uint64_t)child), state_of(ASKED, batches->asks++));
        if (*state == state_of(ABANDONED, (uint64_t)child))
            *state = IDLE;
    }
}

static int take_ticket(sk_batches_t *batches, int slot)
{
    for (int i = 0; i < batches->tickets_per_slot; i++) {
        int index = slot * batches->tickets_per_slot + i;
        if (*state_at(batches, index) == IDLE && change(state_at(batches, index), IDLE, FILLING)) {
            raise_to(&sk_batches_slot(batches, slot)->tickets_used, i + 1);
            return index;
        }
    }
    return -1;
}

static bool await_answer(_Atomic uint32_t *state, int64_t timeout_ms)
{
    int64_t deadline_ms = sk_clock_steady_ms() + timeout_ms;
    for (uint32_t seen; (seen = *state) != ANSWERED;) {
        int64_t left_ms = deadline_ms - sk_clock_steady_ms();
        if (left_ms <= 0 && leave(state, seen))
            return false;
        sk_futex_wait(state, seen, left_ms);
    }
    return true;
}

void sk_batches_ring(sk_batches_t *batches)
{
    batches->asks++;
    if (batches->dispatcher_asleep && atomic_exchange(&batches->dispatcher_asleep, false))
        eventfd_write(batches->doorbell, 1);
}

void sk_batches_ask(sk_batches_t *batches, int slot_index, const sk_ask_t *ask, int64_t timeout_ms,
                    sk_answer_t *answer)
{
    int index = slot_index < 0 ? -1 : take_ticket(batches, slot_index);
    answer->outcome = SK_UNAVAILABLE;
    answer->passing = index < 0;
    if (index < 0)
        return;
    sk_slot_t *slot = sk_batches_slot(batches, slot_index);
    _Atomic uint32_t *state = state_at(batches, index);
    body_at(batches, index)->ask = *ask;
    slot->admitted++;
    slot->open++;
    *state = state_of(ASKED, batches->asks++);
    sk_batches_ring(batches);
    if (await_answer(state, timeout_ms)) {
        *answer = body_at(batches, index)->answer;
        *state = IDLE;
    }
    slot->open--;
}

bool sk_batches_peek(sk_batches_t *batches, int index, sk_ticket_t *ticket)
{
    *ticket = (sk_ticket_t){ index, *state_at(batches, index) };
    return ticket->state % PHASES == ASKED;
}

bool sk_batches_read(sk_batches_t *batches, sk_ticket_t ticket, sk_ask_t *ask)
{
    *ask = body_at(batches, ticket.index)->ask;
    atomic_thread_fence(memory_order_acquire);
    return *state_at(batches, ticket.index) == ticket.state;
}

void sk_batches_answer(sk_batches_t *batches, sk_ticket_t ticket, const sk_answer_t *answer)
{
    static _Thread_local pid_t self; /* getpid is a system call, and dispatchers do not fork */
    self = self ? self : getpid();
    _Atomic uint32_t *state = state_at(batches, ticket.index);
    uint32_t answering = state_of(ANSWERING, (uint64_t)self);
    if (!change(state, ticket.state, answering))
        return;
    body_at(batches, ticket.index)->answer = *answer;
    if (change(state, answering, ANSWERED))
        sk_futex_wake_all(state);
    else
        *state = IDLE;
}

bool sk_batches_sleep(sk_batches_t *batches, uint32_t seen_asks, int socket, int timeout_ms)
{
    struct pollfd sources[] = { { .fd = batches->doorbell, .events = POLLIN },
                                { .fd = socket, .events = POLLIN } };
    batches->dispatcher_asleep = timeout_ms > 0;
    poll(sources, 2, batches->asks == seen_asks ? timeout_ms : 0);
    batches->dispatcher_asleep = false;
    eventfd_t rings;
    if (sources[0].revents)
        eventfd_read(batches->doorbell, &rings);
    return sources[1].revents != 0;
}
