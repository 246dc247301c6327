#include "format/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

bool number_scan(const char **text, double *out)
{
    int64_t steps;
    const char *at = *text;
    if (number_scan_exact(&at, &steps) && llabs(steps) < INT64_C(1) << 53) {
        *out = fixed_to_double(steps); /* both are exact, so the quotient is rounded once */
        *text = at;
        return true;
    }
    /* strtod() would also take hexadecimal, NaN, infinity and leading spaces. */
    const char *digits = *text + (**text == '-' || **text == '+');
    if (!is_digit(digits[*digits == '.']) || (digits[0] == '0' && (digits[1] | ' ') == 'x')) {
        return false;
    }
    char *end;
    *out = strtod(*text, &end);
    *text = end;
    return true;
}

bool number_parse(const char *text, double *out, struct collide_error *err)
{
    const char *at = skip_spaces(text);
    if (!number_scan(&at, out) || *skip_spaces(at) || !isfinite(*out)) {
        bool comma = *at == ',' && is_digit(at[1]);
        return error_set(err, "expected a number, found '%.*s'%s", text_excerpt(text, 40), text,
                         comma ? "; write decimals with a point, and no thousands separator" : "");
    }
    return true;
}

/* What a quotation would not show, or not explain. */
static const char *name_oddity(const char *text, int shown)
{
    static const struct {
        const char *bytes, *name;
        bool anywhere;
    } oddities[] = {
        {"#", "comments are not allowed", false},
        {"//", "comments are not allowed", false},
        {"/*", "comments are not allowed", false},
        {"\xEF\xBB\xBF", "it holds a byte-order mark; were files joined?", true},
        {"\xC2\xA0", "it holds a no-break space; use a plain one", true},
        {"\xE2\x88\x92", "it holds a typographic minus; use '-'", true},
    };
    for (size_t i = 0; i < COUNT_OF(oddities); i++) {
        for (int at = 0; at < (oddities[i].anywhere ? shown : 1); at++) {
            if (text_starts_with(text + at, oddities[i].bytes)) {
                return oddities[i].name;
            }
        }
    }
    return NULL;
}

bool number_expected(const char *what, const char *text, struct collide_error *err)
{
    if (!*text) {
        return error_set(err, "expected %s, found the end", what);
    }
    size_t line = 1 + strcspn(text + 1, "\r\n");
    int shown = text_excerpt(text, line < 20 ? line : 20);
    const char *oddity = name_oddity(text, shown);
    error_set(err, "expected %s, found '%.*s%s'", what, shown, text, line > 20 ? "..." : "");
    return oddity && error_append(err, "; %s", oddity);
}
