#include "load/csv/decimal_mark.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"

#define DIGITS "0123456789"

static char *skip_digits(char *text)
{
    while (is_digit(*text)) {
        text++;
    }
    return text;
}

struct decimal_mark decimal_mark_find(char *text)
{
    const struct decimal_mark none = {0};
    text += *text == '-' || *text == '+';
    char *mark = skip_digits(text);
    if (mark == text || (*mark != '.' && *mark != ',') || !is_digit(mark[1])) {
        return none;
    }
    char *end = skip_digits(mark + 1);
    bool may_group = !*end && end - mark == 4 && mark - text <= 3 && *text != '0';
    if (*end == 'e' || *end == 'E') {
        char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        end = is_digit(*exponent) ? skip_digits(exponent) : end;
    }
    return *end ? none : (struct decimal_mark){mark, may_group};
}

bool has_thousands_separator(const char *text)
{
    static const char *const separators[] = {",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF"};
    text += *text == '-' || *text == '+';
    size_t lead = strspn(text, DIGITS);
    for (size_t i = 0; lead >= 1 && lead <= 3 && i < COUNT_OF(separators); i++) {
        if (text_starts_with(text + lead, separators[i])) {
            return strspn(text + lead + strlen(separators[i]), DIGITS) == 3;
        }
    }
    return false;
}
