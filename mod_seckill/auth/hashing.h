/* Password hashing within the node's bounds, so that a login storm takes neither its memory nor
 * the workers that a sale needs. Past a bound, the outcome is SK_BUSY. */
#pragma once

#include "http/request.h"
#include "model/password.h"
#include "shm/permits.h"

#define SK_HASHING_PLACES_PER_HASH 4
#define SK_HASHING_MAX (SK_PERMITS_MAX / SK_HASHING_PLACES_PER_HASH)

typedef sk_outcome_t sk_handler_t(sk_request_t *request);

/* Runs a handler that will hash, if there is a place in line. A storm thus reaches no store. */
sk_outcome_t sk_hashing_admit(sk_request_t *request, sk_handler_t *handle);

/* As sk_password_set and sk_password_verify. They close the request's stores first. */
sk_outcome_t sk_hashing_set(sk_request_t *request, sk_password_t *password, const char *text);
sk_outcome_t sk_hashing_verify(sk_request_t *request, sk_password_t *password, const char *text);
