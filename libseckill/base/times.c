#include "base/times.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define DIGITS "0123456789"
#define EXAMPLE "2027-01-08T20:00+08:00"
#define EPOCH_SECONDS_BELOW INT64_C(100000000000)
#define OFFSET_MAX_MINUTES (14 * 60)

/* Each take_ function moves *at past what it reads. */

static bool take_one_of(const char **at, const char *characters)
{
    if (**at == '\0' || !strchr(characters, **at))
        return false;
    ++*at;
    return true;
}

static bool take_digits(const char **at, size_t count, int *value)
{
    if (strspn(*at, DIGITS) < count)
        return false;
    for (*value = 0; count > 0; count--)
        *value = *value * 10 + (*(*at)++ - '0');
    return true;
}

static bool take_date(const char **at, struct tm *fields)
{
    int year, month;
    if (!(take_digits(at, 4, &year) && take_one_of(at, "-") && take_digits(at, 2, &month) &&
          take_one_of(at, "-") && take_digits(at, 2, &fields->tm_mday)))
        return false;
    fields->tm_year = year - 1900;
    fields->tm_mon = month - 1;
    return true;
}

/* Digits past the third are dropped. */
static bool take_fraction(const char **at, int *ms)
{
    size_t count = strspn(*at, DIGITS);
    for (size_t i = 0; i < 3; i++)
        *ms = *ms * 10 + (i < count ? (*at)[i] - '0' : 0);
    *at += count;
    return count > 0;
}

static bool take_time(const char **at, struct tm *fields, int *ms)
{
    if (!(take_one_of(at, "Tt ") && take_digits(at, 2, &fields->tm_hour) && take_one_of(at, ":") &&
          take_digits(at, 2, &fields->tm_min)))
        return false;
    if (!take_one_of(at, ":"))
        return true;
    return take_digits(at, 2, &fields->tm_sec) && (!take_one_of(at, ".,") || take_fraction(at, ms));
}

/* "08", "0800" or "08:00", and nothing after it. */
static bool read_offset_size(const char *at, int *total_minutes)
{
    int hours, minutes = 0;
    if (!take_digits(&at, 2, &hours))
        return false;
    if ((take_one_of(&at, ":") || *at != '\0') && !take_digits(&at, 2, &minutes))
        return false;
    *total_minutes = hours * 60 + minutes;
    return *at == '\0' && minutes < 60 && *total_minutes <= OFFSET_MAX_MINUTES;
}

/* A "+" that was not escaped in a URL arrives as a space, so a space alone is a sign too. */
static bool read_offset(const char *at, int *minutes)
{
    bool after_space = *at == ' ';
    at += strspn(at, " ");
    if (strcasecmp(at, "Z") == 0 || strcasecmp(at, "UTC") == 0)
        return true;
    bool west = *at == '-';
    if (!(take_one_of(&at, "+-") || after_space) || !read_offset_size(at, minutes))
        return false;
    *minutes = west ? -*minutes : *minutes;
    return true;
}

/* timegm turns 30 February into a day in March, which shows that there is no such date. */
static bool to_epoch_seconds(const struct tm *fields, int64_t *seconds)
{
    struct tm normal = *fields;
    *seconds = timegm(&normal);
    return normal.tm_mon == fields->tm_mon && normal.tm_mday == fields->tm_mday &&
           normal.tm_hour == fields->tm_hour && normal.tm_min == fields->tm_min;
}

static sk_outcome_t refuse_instant(const char *name, const char *fault)
{
    return sk_fail(SK_BAD_REQUEST,
                   "%s %s. Write ISO 8601 with an offset, such as " EXAMPLE
                   ", or epoch milliseconds.",
                   name, fault);
}

static sk_outcome_t parse_iso_8601(const char *name, const char *at, int64_t *ms)
{
    struct tm fields = { 0 };
    int fraction_ms = 0, offset_minutes = 0;
    int64_t seconds;
    if (!take_date(&at, &fields) || (*at != '\0' && !take_time(&at, &fields, &fraction_ms)))
        return refuse_instant(name, "is not a time");
    if (at[strspn(at, " ")] == '\0')
        return refuse_instant(name, "has no offset, so its time zone is unknown");
    if (!read_offset(at, &offset_minutes))
        return refuse_instant(name, "does not end in Z or an offset from -14:00 to +14:00");
    if (!to_epoch_seconds(&fields, &seconds))
        return refuse_instant(name, "is a date or a time of day that does not exist");
    *ms = (seconds - offset_minutes * 60) * 1000 + fraction_ms;
    return SK_OK;
}

sk_outcome_t sk_instant_parse(const char *name, const char *text, int64_t *ms, bool *in_seconds)
{
    int64_t value = 0;
    bool is_epoch = sk_text_to_integer(text, INT64_MIN, INT64_MAX, &value);
    if (!is_epoch)
        SK_TRY(parse_iso_8601(name, text, &value));
    if (value < 0 || value > SK_INSTANT_MAX_MS)
        return refuse_instant(name, "is not in the years 1970 to 9999");
    *in_seconds = is_epoch && value < EPOCH_SECONDS_BELOW;
    *ms = *in_seconds ? value * 1000 : value;
    return SK_OK;
}

/* 0 if suffix is no unit. */
static int64_t unit_ms_of(const char *suffix)
{
    static const struct {
        const char *suffix;
        int64_t ms;
    } units[] = { { "ms", 1 }, { "s", 1000 }, { "m", 60000 }, { "h", 3600000 }, { "d", 86400000 } };
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (strcmp(units[i].suffix, suffix) == 0)
            return units[i].ms;
    return 0;
}

sk_outcome_t sk_duration_parse(const char *name, const char *text, int64_t bare_unit_ms,
                               int64_t *ms)
{
    const char *suffix = text + strspn(text, DIGITS);
    int64_t unit_ms = *suffix ? unit_ms_of(suffix + (*suffix == ' ')) : bare_unit_ms;
    if (suffix == text || unit_ms == 0)
        return sk_fail(SK_BAD_REQUEST,
                       "%s is not a duration. Write a whole number and a unit, such as 250ms, "
                       "90s, 10m, 2h or 3d.",
                       name);
    int64_t count = strtoll(text, NULL, 10); /* an overflow saturates, and is refused next */
    if (count > SK_INSTANT_MAX_MS / unit_ms)
        return sk_refuse(SK_BAD_REQUEST, "too_far", "%s is too long. Write less than 8,000 years.",
                         name);
    *ms = count * unit_ms;
    return SK_OK;
}

void sk_instant_format(int64_t ms, char text[SK_INSTANT_TEXT_SIZE])
{
    uint64_t shown_ms = ms < 0 ? 0 : ms > SK_INSTANT_MAX_MS ? SK_INSTANT_MAX_MS : ms;
    time_t seconds = (time_t)(shown_ms / 1000);
    struct tm fields;
    size_t size = strftime(text, SK_INSTANT_TEXT_SIZE, "%FT%T", gmtime_r(&seconds, &fields));
    snprintf(text + size, SK_INSTANT_TEXT_SIZE - size, ".%03uZ", (unsigned)(shown_ms % 1000));
}
