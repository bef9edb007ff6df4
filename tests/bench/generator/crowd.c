#include "crowd.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>

#include "link.h"
#include "reply.h"
#include "request.h"
#include "script.h"
#include "tally.h"

#define US_PER_S 1000000
#define REPLY_MAX_BYTES 2048
#define EVENTS_PER_WAIT 256
#define SWEEP_INTERVAL_MS 250

typedef enum {
    FREE,
    CONNECTING,
    WAITING,
    FINISHED
} seat_state_t;

/* One of the crowd's connections, and the buyer who is using it. */
typedef struct {
    seat_state_t state;
    link_t link;
    uint32_t watched; /* epoll's events */
    long buyers_served;
    long buyer;
    bool needs_path;
    long step; /* in the script */
    int64_t started_us;
    int request_length;
    size_t reply_length;
    size_t dropped; /* the part of a long body that was not kept */
    char request[REQUEST_MAX_BYTES];
    char reply[REPLY_MAX_BYTES];
} seat_t;

typedef struct {
    const plan_t *plan;
    script_t script;
    SSL_CTX *tls_client; /* or NULL */
    FILE *wins;
    int poller;
    int64_t started_us;
    bool saw_last_status;
    long buyers, connects, seats_in_use;
    tally_t tally;
    seat_t seats[];
} crowd_t;

static int64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * US_PER_S + now.tv_nsec / 1000;
}

static void watch(const crowd_t *crowd, seat_t *seat, int operation, uint32_t events)
{
    struct epoll_event event = { .events = events, .data.ptr = seat };
    if (epoll_ctl(crowd->poller, operation, seat->link.socket, &event) != 0)
        err(EXIT_FAILURE, "epoll_ctl");
    seat->watched = events;
}

static void fail(crowd_t *crowd, seat_t *seat, failure_t failure)
{
    crowd->tally.failures[failure]++;
    link_close(&seat->link);
    seat->state = FREE;
}

static bool dial(crowd_t *crowd, seat_t *seat)
{
    crowd->connects++;
    if (!link_open(&seat->link, crowd->plan->port, crowd->tls_client))
        return false;
    watch(crowd, seat, EPOLL_CTL_ADD, EPOLLIN);
    return true;
}

static void send_request(crowd_t *crowd, seat_t *seat, failure_t failure)
{
    link_result_t result = link_send(&seat->link, seat->request, (size_t)seat->request_length);
    if (result == LINK_BROKEN) {
        fail(crowd, seat, failure);
        return;
    }
    seat->state = result == LINK_DONE ? WAITING : CONNECTING;
    uint32_t events = result == LINK_AWAITS_ROOM ? EPOLLOUT : EPOLLIN;
    if (events != seat->watched)
        watch(crowd, seat, EPOLL_CTL_MOD, events);
}

static void ask(crowd_t *crowd, seat_t *seat, int request_length)
{
    if (request_length < 0 || request_length >= REQUEST_MAX_BYTES)
        errx(EXIT_FAILURE, "cannot write a request");
    seat->request_length = request_length;
    seat->reply_length = seat->dropped = 0;
    if (seat->link.socket >= 0)
        send_request(crowd, seat, FAILED_RESET);
    else if (dial(crowd, seat))
        send_request(crowd, seat, FAILED_CONNECT);
    else
        fail(crowd, seat, FAILED_CONNECT);
}

static void ask_from_script(crowd_t *crowd, seat_t *seat)
{
    long index = crowd->plan->one_each ? seat->buyer % crowd->script.count : seat->step;
    ask(crowd, seat,
        script_format(seat->request, sizeof seat->request, crowd->script.requests[index],
                      crowd->plan->first_phone + seat->buyer));
}

static bool reached(int64_t count, int64_t limit)
{
    return limit && count >= limit;
}

static bool is_over(const crowd_t *crowd, const seat_t *seat, int64_t at_us)
{
    const plan_t *plan = crowd->plan;
    return crowd->saw_last_status || reached(crowd->buyers, plan->requests) ||
           reached(seat->buyers_served, plan->requests_each) ||
           reached(at_us - crowd->started_us, plan->seconds * US_PER_S);
}

/* A finished seat keeps its connection to the end, as a browser would. */
static void finish(crowd_t *crowd, seat_t *seat)
{
    if (seat->link.socket >= 0)
        watch(crowd, seat, EPOLL_CTL_DEL, 0);
    seat->state = FINISHED;
    crowd->seats_in_use--;
}

static void fill(crowd_t *crowd, seat_t *seat)
{
    while (seat->state == FREE) {
        seat->started_us = now_us();
        if (is_over(crowd, seat, seat->started_us)) {
            finish(crowd, seat);
            return;
        }
        seat->buyers_served++;
        seat->buyer = crowd->buyers++;
        seat->needs_path = crowd->plan->guarded_event != 0;
        seat->step = 0;
        if (crowd->script.count)
            ask_from_script(crowd, seat);
        else
            ask(crowd, seat, request_format_first(seat->request, crowd->plan, seat->buyer));
    }
}

static void take_reply(crowd_t *crowd, seat_t *seat, const reply_t *reply)
{
    const plan_t *plan = crowd->plan;
    if (reply->closes)
        link_close(&seat->link);
    if (seat->needs_path && reply->status == 200) {
        seat->needs_path = false;
        ask(crowd, seat, request_format_hidden(seat->request, plan, seat->buyer, reply->body));
        return;
    }
    /* A buyer is counted once, by the last reply, or by the first refusal. */
    bool goes_through_script = crowd->script.requests && !plan->one_each;
    if (goes_through_script && reply->status < 400 && ++seat->step < crowd->script.count) {
        ask_from_script(crowd, seat);
        return;
    }
    tally_add_reply(&crowd->tally, reply->status, now_us() - seat->started_us);
    if (crowd->wins && reply->status == 200)
        fprintf(crowd->wins, "%ld %.*s\n", plan->first_phone + seat->buyer,
                (int)strcspn(reply->body, "\n"), reply->body);
    if (reply->status == plan->until_status)
        crowd->saw_last_status = true;
    if (plan->own_connections)
        link_close(&seat->link);
    seat->state = FREE;
}

/* Only the start of a long reply is kept. The rest is read all the same, as a browser would. */
static void receive(crowd_t *crowd, seat_t *seat)
{
    static char buffer[64 * 1024];
    size_t received = 0;
    link_result_t result = link_receive(&seat->link, buffer, sizeof buffer, &received);
    if (result == LINK_BROKEN)
        fail(crowd, seat, FAILED_RESET);
    if (result != LINK_DONE)
        return;
    size_t room = REPLY_MAX_BYTES - 1 - seat->reply_length;
    size_t kept = received < room ? received : room;
    memcpy(seat->reply + seat->reply_length, buffer, kept);
    seat->reply_length += kept;
    seat->dropped += received - kept;
    seat->reply[seat->reply_length] = '\0';

    reply_t reply = { 0 };
    reply_state_t state = reply_parse(&reply, seat->reply, seat->reply_length + seat->dropped);
    if (state == REPLY_WHOLE)
        take_reply(crowd, seat, &reply);
    else if (state == REPLY_MALFORMED || (seat->dropped && !reply.body))
        errx(EXIT_FAILURE, "cannot read this reply:\n%s", seat->reply);
}

static void serve_ready_seats(crowd_t *crowd)
{
    struct epoll_event events[EVENTS_PER_WAIT];
    int count = epoll_wait(crowd->poller, events, EVENTS_PER_WAIT, SWEEP_INTERVAL_MS);
    if (count < 0 && errno != EINTR)
        err(EXIT_FAILURE, "epoll_wait");
    for (int i = 0; i < count; i++) {
        seat_t *seat = events[i].data.ptr;
        if (seat->state == CONNECTING)
            send_request(crowd, seat, FAILED_CONNECT);
        else
            receive(crowd, seat);
        fill(crowd, seat);
    }
}

/* Gives up on late replies, and seats a buyer wherever there is room. */
static void sweep(crowd_t *crowd)
{
    int64_t late_before_us = now_us() - crowd->plan->timeout_s * US_PER_S;
    for (long i = 0; i < crowd->plan->connections; i++) {
        seat_t *seat = &crowd->seats[i];
        bool is_asking = seat->state == CONNECTING || seat->state == WAITING;
        if (is_asking && seat->started_us < late_before_us)
            fail(crowd, seat, FAILED_TIMEOUT);
        fill(crowd, seat);
    }
}

static crowd_t *gather(const plan_t *plan, FILE *wins)
{
    crowd_t *crowd = calloc(1, sizeof *crowd + (size_t)plan->connections * sizeof(seat_t));
    if (!crowd)
        err(EXIT_FAILURE, "calloc");
    crowd->plan = plan;
    if (plan->script_path)
        crowd->script = script_load(plan->script_path);
    if (plan->tls)
        crowd->tls_client = link_make_tls_client();
    crowd->wins = wins;
    crowd->poller = epoll_create1(0);
    if (crowd->poller < 0)
        err(EXIT_FAILURE, "epoll_create1");
    crowd->seats_in_use = plan->connections;
    for (long i = 0; i < plan->connections; i++)
        crowd->seats[i].link.socket = -1;
    return crowd;
}

void crowd_run(const plan_t *plan, FILE *wins)
{
    crowd_t *crowd = gather(plan, wins);
    crowd->started_us = now_us();
    for (int64_t swept_us = 0; crowd->seats_in_use > 0;) {
        if (now_us() - swept_us >= (int64_t)SWEEP_INTERVAL_MS * 1000) {
            sweep(crowd);
            swept_us = now_us();
        } else {
            serve_ready_seats(crowd);
        }
    }
    tally_print(&crowd->tally, crowd->connects, now_us() - crowd->started_us);
    free(crowd);
}
