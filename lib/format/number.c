#include "format/number.h"

#include <math.h>
#include <stdlib.h>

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
    bool begins_number = is_digit(digits[0]) || (digits[0] == '.' && is_digit(digits[1]));
    bool is_hexadecimal = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    if (!begins_number || is_hexadecimal) {
        return false;
    }
    char *end;
    *out = strtod(*text, &end);
    *text = end;
    return true;
}

bool is_number_text(const char *text)
{
    double ignored;
    return number_scan(&text, &ignored) && !*text;
}

bool number_parse_without_advice(const char *text, double *out, struct collide_error *err)
{
    const char *at = skip_spaces(text);
    return (number_scan(&at, out) && !*skip_spaces(at) && isfinite(*out)) ||
           error_set(err, "expected a number, found '%.*s'", text_excerpt(text, 40), text);
}

bool number_parse(const char *text, double *out, struct collide_error *err)
{
    if (number_parse_without_advice(text, out, err)) {
        return true;
    }
    const char *at = skip_spaces(text);
    (void)number_scan(&at, out);
    return *at == ',' && is_digit(at[1]) &&
           error_append(err, "; write decimals with a point, and no thousands separator");
}

bool number_parse_move(const char *text, struct collide_vec *out, struct collide_error *err)
{
    const char *at = text;
    if (number_scan_exact(&at, &out->x) && *at++ == ',' && number_scan_exact(&at, &out->y) &&
        !*at) {
        return true;
    }
    double x;
    double y;
    at = skip_spaces(text);
    bool ok = number_scan(&at, &x) && *skip_spaces(at) == ',';
    at = ok ? skip_spaces(skip_spaces(at) + 1) : at;
    if (!ok || !number_scan(&at, &y) || *skip_spaces(at)) {
        return error_set(err, "expected two numbers DX,DY, found '%.*s'", text_excerpt(text, 40),
                         text);
    }
    return fixed_round(x, &out->x, err) && fixed_round(y, &out->y, err);
}
