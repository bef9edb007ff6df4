/* A currency is named by its three letters in ISO 4217, such as CNY. */
#pragma once

#define SK_CURRENCY_SIZE (3 + 1)
