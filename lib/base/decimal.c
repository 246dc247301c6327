#include "base/decimal.h"

#include "base/text.h"

#define MAX_EXPONENT INT64_C(1000000000000000)

static const char *skip_digits(const char *text, const char *end)
{
    while (text < end && is_digit(*text)) {
        text++;
    }
    return text;
}

static int take_sign(const char **text, const char *end)
{
    if (*text == end || (**text != '-' && **text != '+')) {
        return 1;
    }
    char sign = *(*text)++;
    return sign == '-' ? -1 : 1;
}

/* Reads all that follows the digits, which may be nothing. */
static bool parse_exponent(const char *text, const char *end, int64_t *out)
{
    *out = 0;
    if (text == end) {
        return true;
    }
    if (*text != 'e' && *text != 'E') {
        return false;
    }
    text++;
    int sign = take_sign(&text, end);
    if (text == end || skip_digits(text, end) != end) {
        return false;
    }
    for (; text < end && *out < MAX_EXPONENT; text++) {
        *out = *out * 10 + (*text - '0');
    }
    *out = sign * (*out < MAX_EXPONENT ? *out : MAX_EXPONENT);
    return true;
}

bool decimal_parse(const char *text, const char *end, struct decimal *out)
{
    while (text < end && is_space(*text)) {
        text++;
    }
    end = skip_spaces_back(text, end);
    int sign = take_sign(&text, end);
    const char *point = skip_digits(text, end);
    bool has_point = point < end && *point == '.';
    const char *after = has_point ? skip_digits(point + 1, end) : point;
    int64_t exponent;
    if (after - text == (has_point ? 1 : 0) || !parse_exponent(after, end, &exponent)) {
        return false;
    }
    while (text < after && (*text == '0' || *text == '.')) {
        text++;
    }
    exponent += text < point ? point - text : point + 1 - text;
    *out = (struct decimal){text == after ? 0 : sign, text, after, exponent};
    return true;
}

/* After the last digit come zeros. */
static int take_digit(struct decimal *number)
{
    if (number->digits < number->end && *number->digits == '.') {
        number->digits++;
    }
    return number->digits < number->end ? *number->digits++ - '0' : 0;
}

int decimal_compare(struct decimal a, struct decimal b)
{
    if (a.sign != b.sign) {
        return a.sign < b.sign ? -1 : 1;
    }
    if (a.exponent != b.exponent) {
        return a.exponent < b.exponent ? -a.sign : a.sign;
    }
    while (a.digits < a.end || b.digits < b.end) {
        int digit_a = take_digit(&a);
        int digit_b = take_digit(&b);
        if (digit_a != digit_b) {
            return digit_a < digit_b ? -a.sign : a.sign;
        }
    }
    return 0;
}
