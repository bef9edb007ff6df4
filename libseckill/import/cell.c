#include "import/cell.h"

#include "model/code.h"
#include "base/text.h"

#include <apr_general.h>
#include <apr_lib.h>
#include <apr_strings.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

#define QUOTED_SIZE_MAX 32
#define REPLACEMENT_CHARACTER 0xFFFD
#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define FORMAT_AS_TEXT " Paste the original codes into a column formatted as Text."

static bool is_among(const char *text, const char *const *list)
{
    while (*list && strcasecmp(text, *list) != 0)
        list++;
    return *list;
}

static unsigned trait_of(char byte)
{
    if (!apr_isascii(byte))
        return SK_HAS_NON_ASCII;
    if (apr_isdigit(byte))
        return SK_HAS_DIGIT;
    if (apr_isalpha(byte))
        return apr_isupper(byte) ? SK_HAS_UPPER : SK_HAS_LOWER;
    if (byte == '-' || byte == '_')
        return SK_HAS_DASH;
    return byte == ' ' ? SK_HAS_SPACE : SK_HAS_SYMBOL;
}

unsigned sk_cell_traits(const char *cell)
{
    unsigned traits = 0;
    while (*cell)
        traits |= trait_of(*cell++);
    return traits;
}

bool sk_cell_is_filler(const char *cell)
{
    unsigned traits = sk_cell_traits(cell);
    if (traits & SK_HAS_DIGIT)
        return false;
    return !(traits & (SK_HAS_LETTER | SK_HAS_NON_ASCII)) ||
           is_among(cell, LIST("n/a", "null", "nan", "none", "total", "total:", "subtotal",
                               "grand total", "合计", "总计", "小计", "无", "—", "–"));
}

const char *sk_cell_quote(apr_pool_t *pool, const char *cell)
{
    size_t size = sk_text_line_prefix_size(cell, QUOTED_SIZE_MAX);
    return apr_pstrcat(pool, "\"", apr_pstrmemdup(pool, cell, size), cell[size] ? "...\"" : "\"",
                       NULL);
}

/* Headers */

static char *fold_case_and_width(apr_pool_t *pool, const char *cell)
{
    size_t size = 0;
    uint8_t *folded =
        u8_casefold((const uint8_t *)cell, strlen(cell), NULL, UNINORM_NFKC, NULL, &size);
    char *copy = folded ? apr_pstrmemdup(pool, (char *)folded, size) : apr_pstrdup(pool, cell);
    free(folded);
    return copy;
}

static char *drop_punctuation(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++)
        if (!apr_isascii(*in) || apr_isalnum(*in))
            *out++ = *in;
    *out = '\0';
    return text;
}

const char *sk_cell_fold(apr_pool_t *pool, const char *cell)
{
    return drop_punctuation(fold_case_and_width(pool, cell));
}

/* A kind of code and then a word for "code". "Zip code" and "Product code" are something else. */
static bool is_name_of_codes(const char *name)
{
    const char *const *kind =
        LIST("", "coupon", "voucher", "promo", "promotion", "promotional", "discount", "gift",
             "giftcard", "redeem", "redemption", "activation", "serial", "unique", "兑换", "兌換",
             "券", "优惠", "優惠", "优惠券", "優惠券", "兑换券", "代金券", "卡券", "激活", "礼品",
             "礼包", "折扣", "促销", "核销");
    for (; *kind; kind++)
        if (strncmp(name, *kind, strlen(*kind)) == 0 &&
            is_among(name + strlen(*kind), LIST("code", "codes", "码", "碼", "代码", "券码")))
            return true;
    return false;
}

static const char *name_in(apr_pool_t *pool, const char *cell)
{
    char *name = fold_case_and_width(pool, cell);
    name[strcspn(name, "([/")] = '\0'; /* a remark or a translation follows */
    return drop_punctuation(name);
}

sk_naming_t sk_cell_naming(apr_pool_t *pool, const char *cell)
{
    const char *name = name_in(pool, cell);
    if (is_name_of_codes(name))
        return SK_NAMES_CODES;
    bool may = is_among(name, LIST("coupon", "coupons", "voucher", "vouchers", "couponnumber",
                                   "vouchernumber", "serial", "serials", "serialno", "serialnumber",
                                   "sn", "key", "cdkey", "licensekey", "pin", "cardnumber",
                                   "优惠券", "券号", "序列号", "卡号", "卡密", "编码", "串码"));
    return may ? SK_MAY_NAME_CODES : SK_NAMES_NOTHING;
}

bool sk_cell_names_secret(apr_pool_t *pool, const char *cell)
{
    return is_among(name_in(pool, cell),
                    LIST("pin", "pins", "pincode", "pinnumber", "cardpin", "giftcardpin",
                         "voucherpin", "password", "passcode", "secret", "securitycode",
                         "accesscode", "cvv", "cvc", "pin码", "密码", "密碼", "卡密", "卡密码",
                         "券密码", "验证码", "校验码", "安全码"));
}

bool sk_cell_names_use(apr_pool_t *pool, const char *cell)
{
    return is_among(name_in(pool, cell),
                    LIST("used", "isused", "timesused", "usedcount", "usagecount", "usedat",
                         "usedon", "usedby", "dateused", "redeemed", "isredeemed", "timesredeemed",
                         "redeemedat", "redeemedon", "redeemedby", "redemptions", "claimed",
                         "status", "state", "状态", "狀態", "使用状态", "核销状态", "兑换状态",
                         "已使用", "是否使用", "是否已使用", "已核销", "已兑换", "使用时间",
                         "核销时间"));
}

bool sk_cell_means_unused(const char *cell)
{
    return sk_cell_is_filler(cell) ||
           is_among(cell, LIST("0", "no", "n", "false", "never", "unused", "not used", "unredeemed",
                               "not redeemed", "new", "active", "available", "valid", "enabled",
                               "free", "否", "未使用", "待使用", "未核销", "未兑换", "未领取",
                               "可用", "有效", "正常"));
}

/* Flaws */

/* Each run of digits becomes one 9, so that 6.20115E+17 is 9.9E+9. */
static void outline_of(const char *code, char outline[SK_CODE_SIZE])
{
    for (; *code; code++)
        if (!apr_isdigit(code[0]))
            *outline++ = *code;
        else if (!apr_isdigit(code[1]))
            *outline++ = '9';
    *outline = '\0';
}

static bool is_date(const char *code, const char *outline)
{
    if (strlen(code) <= strlen("31-Jan") && strncmp(outline, "9-", 2) == 0)
        return is_among(outline + 2, LIST("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug",
                                          "Sep", "Oct", "Nov", "Dec"));
    return strlen(code) <= strlen("12月31日") && is_among(outline, LIST("9/9/9", "9月9日"));
}

static const char *spreadsheet_damage(const char *code)
{
    char outline[SK_CODE_SIZE];
    outline_of(code, outline);
    if (is_among(outline, LIST("9E+9", "9.9E+9", "9,9E+9", "9.9E-9", "9,9E-9", "9.9E9")))
        return "is in scientific notation: a spreadsheet has cut its digits." FORMAT_AS_TEXT;
    if (is_among(outline, LIST("9.9", "9,9", "9,9,9", "9,9,9,9", "9,9,9,9,9", "9,9,9,9,9,9")))
        return "is a number that a spreadsheet has formatted." FORMAT_AS_TEXT;
    if (is_date(code, outline))
        return "is a date, which a spreadsheet may have made of a code." FORMAT_AS_TEXT;
    if (is_among(outline, LIST("#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#DIV/9!",
                               "#SPILL!", "#ERROR!", "Err:9")))
        return "is a spreadsheet's error value. Repair the formula, and save the file again.";
    if (!code[strspn(code, "#")] && strlen(code) > 2)
        return "is what a spreadsheet shows in a column that is too narrow." FORMAT_AS_TEXT;
    return NULL;
}

static bool has_hidden_character(const char *code)
{
    ucs4_t character;
    for (const uint8_t *at = (const uint8_t *)code; (at = u8_next(&character, at));)
        if (character == REPLACEMENT_CHARACTER ||
            (character > 0x7F && uc_is_general_category(character, UC_FORMAT)))
            return true;
    return false;
}

const char *sk_cell_flaw(const char *cell)
{
    size_t size = strlen(cell);
    if (sk_text_characters(cell, size) > SK_CODE_CHARACTERS_MAX)
        return "is over the limit of " APR_STRINGIFY(SK_CODE_CHARACTERS_MAX) " characters a code.";
    if (!sk_text_is_line(cell, size))
        return "has a line break, a tab or another control character in it.";
    if (has_hidden_character(cell))
        return "has an invisible or garbled character in it. Type it again.";
    return size ? spreadsheet_damage(cell) : NULL;
}
