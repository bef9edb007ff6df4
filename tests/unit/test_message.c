#include "model/message.h"
#include "support.h"

#include <limits.h>

TEST_CASE(the_back_off_doubles_from_a_second)
{
    for (int attempts = 1; attempts <= 10; attempts++)
        assert_int_equal(sk_message_back_off_ms(attempts), 500 << attempts);
}

TEST_CASE(the_back_off_stays_at_a_quarter_of_an_hour)
{
    static const int attempts[] = { 11, 64, 10000, INT_MAX };
    for (size_t i = 0; i < COUNT(attempts); i++)
        assert_int_equal(sk_message_back_off_ms(attempts[i]), 15 * 60 * 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_back_off_doubles_from_a_second),
        TEST(the_back_off_stays_at_a_quarter_of_an_hour),
    };
    return cmocka_run_group_tests_name("message", tests, NULL, NULL);
}
