#include "model/phone.h"

#include <string.h>
#include <unictype.h>
#include <unistr.h>

#define TYPED_MAX_DIGITS 21 /* with the longest international and trunk prefixes */

/* Most countries with a three-digit code have numbers at least this long. */
#define USUAL_MIN_DIGITS 7

/* How a country writes its numbers. */
typedef struct {
    int country;
    size_t min_digits, max_digits; /* after the calling code; E.164 leaves room for 12 */
    const char *trunk;             /* dialled only inside the country, and no part of the number */
} plan_t;

/* A country needs a row where its trunk prefix is not 0, or where only the length tells a number
 * that starts like the calling code from one that includes it. The lengths are those of mobiles. */
static const plan_t plans[] = {
    { 86, 11, 11, "0" }, { 1, 10, 10, "1" },  { 7, 10, 10, "8" },  { 31, 9, 9, "0" },
    { 33, 9, 9, "0" },   { 34, 9, 9, "" },    { 36, 8, 9, "06" },  { 39, 9, 10, "" },
    { 44, 10, 10, "0" }, { 48, 9, 9, "" },    { 49, 10, 11, "0" }, { 52, 10, 10, "1" },
    { 55, 10, 11, "0" }, { 60, 9, 10, "0" },  { 61, 9, 9, "0" },   { 62, 9, 12, "0" },
    { 65, 8, 8, "" },    { 66, 9, 9, "0" },   { 81, 10, 10, "0" }, { 82, 9, 10, "0" },
    { 84, 9, 9, "0" },   { 91, 10, 10, "0" }, { 98, 10, 10, "0" }, { 225, 10, 10, "" },
    { 226, 8, 8, "" },   { 229, 8, 10, "" },  { 242, 9, 9, "" },   { 375, 9, 9, "80" },
    { 378, 8, 10, "" },  { 690, 4, 7, "0" },  { 852, 8, 8, "" },   { 853, 8, 8, "" },
    { 886, 9, 9, "0" },
};

/* Lines that are written in several ways even after the calling code. Each # stands for a digit. */
static const struct {
    const char *variant, *standard;
} variants[] = {
    /* An Argentine mobile has a 9 before its area code from abroad, and a 15 after it at home. */
    { "+54##########", "+549##########" },
    { "+541115########", "+54911########" },
    { "+542##15#######", "+5492#########" },
    { "+542###15######", "+5492#########" },
    { "+543##15#######", "+5493#########" },
    { "+543###15######", "+5493#########" },
    /* Benin's and Gabon's numbers from before they were lengthened. */
    { "+229########", "+22901########" },
    { "+241#######", "+2410#######" },
    /* A trunk prefix besides 0, in Lithuania, Turkmenistan and Uzbekistan. */
    { "+3708########", "+370########" },
    { "+9938########", "+993########" },
    { "+9988#########", "+998#########" },
};

/* What is left of a spelling without its punctuation. */
typedef struct {
    char digits[TYPED_MAX_DIGITS + 1];
    size_t count;
    bool plus;
    bool leading_space;
} typed_t;

/* No calling code is the start of another, so the first digits tell where it ends. */
static bool ends_calling_code(int digits)
{
    static const char two_digit_codes[] = {
        20, 27, 30, 31, 32, 33, 34, 36, 39, 40, 41, 43, 44, 45, 46, 47, 48, 49, 51, 52, 53, 54,
        55, 56, 57, 58, 60, 61, 62, 63, 64, 65, 66, 81, 82, 84, 86, 90, 91, 92, 93, 94, 95, 98,
    };
    return digits == 1 || digits == 7 || digits >= 100 ||
           memchr(two_digit_codes, digits, sizeof two_digit_codes);
}

bool sk_phone_is_country(int country)
{
    return country > 0 && country < 1000 && ends_calling_code(country) &&
           !ends_calling_code(country / 10) && !ends_calling_code(country / 100);
}

/* Moves *digits past the calling code. Returns 0 if there is none. */
static int take_country(const char **digits)
{
    int country = 0;
    while (**digits && !ends_calling_code(country))
        country = country * 10 + (*(*digits)++ - '0');
    return ends_calling_code(country) ? country : 0;
}

int sk_phone_country(const char *e164)
{
    const char *digits = e164 + 1;
    return e164[0] == '+' ? take_country(&digits) : 0;
}

static const plan_t *find_plan(int country)
{
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++)
        if (plans[i].country == country)
            return &plans[i];
    return NULL;
}

static plan_t plan_of(int country)
{
    const plan_t *plan = find_plan(country);
    return plan ? *plan : (plan_t){ country, country < 100 ? USUAL_MIN_DIGITS : 5, 12, "0" };
}

static bool starts_with(const char *digits, const char *prefix)
{
    return strncmp(digits, prefix, strlen(prefix)) == 0;
}

static bool fits_plan(const plan_t *plan, const char *number)
{
    size_t count = strlen(number);
    if (count < plan->min_digits || count > plan->max_digits)
        return false;
    if (plan->country == 86)
        return number[0] == '1' && number[1] >= '3';
    if (plan->country == 1)
        return number[0] >= '2';
    /* A further 0 would give the same line a second spelling. */
    return number[0] != '0' || plan->trunk[0] == '\0';
}

static bool write_e164(const plan_t *plan, const char *number, char *e164)
{
    if (!fits_plan(plan, number))
        return false;
    *e164++ = '+';
    for (int place = 100; place > 0; place /= 10)
        if (plan->country >= place)
            *e164++ = (char)('0' + plan->country / place % 10);
    memcpy(e164, number, strlen(number) + 1);
    return true;
}

/* Digits without a calling code, with or without the trunk prefix. */
static bool read_national(const char *digits, int country, char *e164)
{
    plan_t plan = plan_of(country);
    return write_e164(&plan, digits, e164) ||
           (starts_with(digits, plan.trunk) &&
            write_e164(&plan, digits + strlen(plan.trunk), e164));
}

/* A calling code after any zeros, then a national number, as in "+44 (0)7700 900123". */
static bool read_international(const char *digits, char *e164)
{
    int country = take_country(&digits);
    return country != 0 && read_national(digits, country, e164);
}

/* The home country's own calling code without a "+", as in "86..." and "086...". */
static bool read_with_home_code(const char *digits, int home, char *e164)
{
    return take_country(&digits) == home && strlen(digits) >= USUAL_MIN_DIGITS &&
           read_national(digits, home, e164);
}

static bool read_at_home(const char *digits, int home, char *e164)
{
    if (digits[0] == '0')
        return read_national(digits, home, e164) || read_with_home_code(digits, home, e164);
    return read_with_home_code(digits, home, e164) || read_national(digits, home, e164);
}

/* The space is a lost "+" or a slip of the finger. Without a plan, digits of almost any length pass
 * for a number at home, so that reading comes first only with a plan or a trunk 0. */
static bool read_after_space(const char *digits, int home, char *e164)
{
    if (find_plan(home) || digits[0] == '0')
        return read_at_home(digits, home, e164) || read_international(digits, e164);
    return read_international(digits, e164) || read_at_home(digits, home, e164);
}

/* Chinese input methods type the full-width forms. */
static ucs4_t narrowed(ucs4_t character)
{
    return character >= 0xFF01 && character <= 0xFF5E ? character - 0xFEE0 : character;
}

/* Address books add invisible direction marks, of category Cf, to a copied number. */
static bool is_punctuation(ucs4_t character)
{
    if (character < 0x80)
        return strchr(" -./()[]\t\r\n", (int)character) != NULL;
    return uc_is_property_white_space(character) || uc_is_property_dash(character) ||
           uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Cf);
}

static bool type_character(typed_t *typed, ucs4_t character)
{
    int digit = uc_decimal_value(character);
    if (digit >= 0 && typed->count < TYPED_MAX_DIGITS)
        typed->digits[typed->count++] = (char)('0' + digit);
    else if (character == '+' && typed->count == 0 && !typed->plus)
        typed->plus = true;
    else if (character == ' ' && typed->count == 0)
        typed->leading_space = true;
    else
        return is_punctuation(character);
    return true;
}

static bool type_text(typed_t *typed, const char *text)
{
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        ucs4_t character = *at;
        int width = character < 0x80 ? 1 : u8_strmbtouc(&character, at);
        if (width < 0 || !type_character(typed, narrowed(character)))
            return false;
        at += width;
    }
    return true;
}

static bool read_text(const char *text, int country, char *e164)
{
    typed_t typed = { 0 };
    if (!type_text(&typed, text))
        return false;
    if (typed.plus || starts_with(typed.digits, "00"))
        return read_international(typed.digits, e164);
    if (country == 1 && starts_with(typed.digits, "011"))
        return read_international(typed.digits + 3, e164);
    if (typed.leading_space)
        return read_after_space(typed.digits, country, e164);
    return read_at_home(typed.digits, country, e164);
}

/* If phone has the pattern from, puts its digits into the pattern to. result may be phone. */
static bool respell(const char *phone, const char *from, const char *to, char *result)
{
    char digits[SK_PHONE_SIZE] = "", *digit = digits;
    for (; *phone && (*from == '#' || *from == *phone); phone++, from++)
        if (*from == '#')
            *digit++ = *phone;
    if (*phone || *from)
        return false;
    for (digit = digits; *to; to++)
        *result++ = *(*to == '#' ? digit++ : to);
    *result = '\0';
    return true;
}

bool sk_phone_parse(const char *text, int country, char e164[SK_PHONE_SIZE])
{
    if (!read_text(text, country, e164))
        return false;
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        if (respell(e164, variants[i].variant, variants[i].standard, e164))
            break;
    return true;
}

sk_phone_variants_t sk_phone_variants(const char *e164)
{
    sk_phone_variants_t found = { 0 };
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        if (found.count < SK_PHONE_VARIANTS_MAX &&
            respell(e164, variants[i].standard, variants[i].variant, found.phones[found.count]))
            found.count++;
    return found;
}

void sk_phone_mask(const char *e164, char masked[SK_PHONE_SIZE])
{
    size_t size = strlen(e164);
    memcpy(masked, e164, size + 1);
    for (size_t i = strlen("+86"); i + 4 < size; i++)
        masked[i] = '*';
}
