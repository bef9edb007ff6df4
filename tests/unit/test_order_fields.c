#include "mysql/orders.h"
#include "redis/orders.h"
#include "support.h"

static const sk_order_t example = { .id = "0123456789abcdef0123456789abcdef",
                                    .event_id = 7,
                                    .code = "CODE-1",
                                    .buyer = { "account:9", "+8619900000001", "00112233aabbccdd" },
                                    .state = SK_ORDER_UNPAID,
                                    .holds_unit = true,
                                    .version = 3,
                                    .claimed_at_ms = 1700000000123,
                                    .bill = { 14900, "CNY", 0, 1700000900123 } };

static const char *const *words_of(const sk_command_t *command)
{
    return (const char *const *)command->words->elts;
}

/* An array reply of a command's words, from the second on. */
static redisReply echo_values(const sk_command_t *command)
{
    redisReply array = { .type = REDIS_REPLY_ARRAY, .elements = (size_t)command->words->nelts - 1 };
    array.element = apr_palloc(test_pool, array.elements * sizeof(void *));
    for (size_t i = 0; i < array.elements; i++) {
        char *word = (char *)words_of(command)[i + 1];
        redisReply value = { .type = REDIS_REPLY_STRING, .str = word, .len = strlen(word) };
        array.element[i] = memcpy(apr_palloc(test_pool, sizeof value), &value, sizeof value);
    }
    return array;
}

static sk_command_t *sent(sk_order_part_t part)
{
    sk_command_t *command = sk_command_make(test_pool, NULL);
    sk_redis_add_order_names(command, part);
    sk_redis_add_order(command, part, &example);
    return command;
}

TEST_CASE(an_order_comes_back_from_redis_whole)
{
    redisReply reply = echo_values(sent(SK_PART_WHOLE));
    sk_cursor_t values = sk_cursor_over(&reply);
    sk_order_t order;
    assert_true(sk_redis_read_order(&values, example.event_id, example.code, &order));
    assert_int_equal(sk_cursor_finish(&values, "an order"), SK_OK);
    SK_FOR_EACH_ORDER_FIELD (field)
        assert_memory_equal((const char *)&order + field->offset,
                            (const char *)&example + field->offset, field->size);
}

/* offer is stored only where that release is shut out. */
TEST_CASE(the_stored_names_and_the_queues_line_are_those_of_the_first_release)
{
    assert_string_equal(words_of(sent(SK_PART_WHOLE))[0],
                        "order buyer phone uid state v at offer bill");
    assert_string_equal(words_of(sent(SK_PART_CLAIM))[0], "order buyer phone uid");
    assert_string_equal(words_of(sent(SK_PART_CHANGING))[0], "state v bill");
    assert_string_equal(words_of(sent(SK_PART_CHANGING))[3], "14900 CNY 0 1700000900123");
}

TEST_CASE(a_reply_with_a_value_too_few_or_too_many_fails)
{
    sk_command_t *longer = sent(SK_PART_WHOLE);
    sk_command_add(longer, "surplus");
    const struct {
        redisReply reply;
        const char *cause;
    } cases[] = {
        { echo_values(sent(SK_PART_CLAIM)), "Redis described an order with too few values." },
        { echo_values(longer), "Redis described an order with too many values." },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sk_cursor_t values = sk_cursor_over(&cases[i].reply);
        sk_redis_read_order(&values, example.event_id, example.code, &(sk_order_t){ 0 });
        assert_int_equal(sk_cursor_finish(&values, "an order"), SK_UNAVAILABLE);
        assert_string_equal(sk_cause(SK_UNAVAILABLE), cases[i].cause);
    }
}

TEST_CASE(an_unknown_state_in_redis_is_not_taken_for_a_win)
{
    sk_command_t *command = sent(SK_PART_WHOLE);
    assert_string_equal(words_of(command)[5], "unpaid");
    sk_command_replace(command, 5, "offered");
    redisReply reply = echo_values(command);
    sk_cursor_t values = sk_cursor_over(&reply);
    assert_false(sk_redis_read_order(&values, example.event_id, example.code, &(sk_order_t){ 0 }));
}

TEST_CASE(a_row_that_does_not_fit_an_order_fails)
{
    char *row[] = { "a1", "7", "C", "b", "", "", "paid", "2", "5", "0", "100", "CNY", "9", "1" };
    sk_order_t order;
    assert_int_equal(sk_orders_read_row(row, &order), SK_OK);
    assert_true(order.state == SK_ORDER_PAID && order.bill.pay_by_ms == 9 && order.holds_unit);
    row[11] = "YUAN";
    assert_int_equal(sk_orders_read_row(row, &order), SK_UNAVAILABLE);
    assert_string_equal(sk_cause(SK_UNAVAILABLE),
                        "Order a1 has a currency that this release cannot read.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_order_comes_back_from_redis_whole),
        TEST(the_stored_names_and_the_queues_line_are_those_of_the_first_release),
        TEST(a_reply_with_a_value_too_few_or_too_many_fails),
        TEST(an_unknown_state_in_redis_is_not_taken_for_a_win),
        TEST(a_row_that_does_not_fit_an_order_fails),
    };
    return cmocka_run_group_tests_name("order", tests, NULL, NULL);
}
