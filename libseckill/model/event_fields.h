/* The table of an event's fields. A row names a column in MySQL and a member of the JSON copy in
 * Redis. It also says how /setevent reads the field, what it is by default, and who sees it. */
#pragma once

#include "model/event.h"

/* Text and currencies are arrays of char. The others are int64_t. */
typedef enum {
    SK_FIELD_INTEGER,
    SK_FIELD_FLAG,
    SK_FIELD_CHOICE,   /* the index of one of its choices */
    SK_FIELD_INSTANT,  /* in epoch milliseconds */
    SK_FIELD_DURATION, /* in milliseconds */
    SK_FIELD_TEXT,
    SK_FIELD_CURRENCY,
} sk_field_kind_t;

enum {
    SK_FIELD_SETTING = 1 << 0,   /* a parameter of /setevent that is read as its row says */
    SK_FIELD_ARGUMENT = 1 << 1,  /* a parameter of /setevent that the handler reads itself */
    SK_FIELD_REQUIRED = 1 << 2,  /* to create an event */
    SK_FIELD_PUBLIC = 1 << 3,    /* shown to anybody */
    SK_FIELD_OPERATORS = 1 << 4, /* shown only to operators */
};

typedef struct {
    const char *name; /* of the member, the column and the JSON copy's member */
    size_t offset;    /* in sk_event_t */
    size_t size;
    const char *api_name; /* in parameters, replies and the audit trail; NULL to be in none */
    unsigned use;
    sk_field_kind_t kind;
    int64_t initial;            /* a number's default; text starts empty */
    int64_t min, max;           /* of an integer or a duration */
    const char *range;          /* a duration's min and max in words, to follow "must be" */
    const char *const *choices; /* their names, ending with NULL */
    const char *unit_from;      /* a bare duration counts seconds if this instant is sent in them */
    size_t shown_if;            /* if set, the offset of a number whose 0 hides this field */
} sk_event_field_t;

extern const sk_event_field_t sk_event_fields[];
extern const size_t sk_event_field_count;

bool sk_field_is_text(const sk_event_field_t *field);
void *sk_field_member(sk_event_t *event, const sk_event_field_t *field);

/* A field as it is stored. A value that does not fit is cut, or becomes the last choice. */
const char *sk_event_get(const sk_event_t *event, const sk_event_field_t *field, apr_pool_t *pool);
void sk_event_set(sk_event_t *event, const sk_event_field_t *field, const char *value);

/* Adds to object the fields of audience, which is SK_FIELD_PUBLIC or SK_FIELD_OPERATORS. If text
 * is NULL, its fields are left out. */
void sk_event_show(json_object *object, const sk_terms_t *terms, const sk_event_text_t *text,
                   unsigned audience);
