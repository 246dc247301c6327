/* Numbers as spreadsheets write them, with a decimal point or a decimal comma. */
#pragma once

#include <stdbool.h>

struct decimal_mark {
    char *at;       /* the one point or comma, between digits; NULL for any other text */
    bool may_group; /* it could as well part thousands, as in 1,234 */
};

struct decimal_mark decimal_mark_find(char *text);

/* Does the text begin as a number whose digits are grouped, such as 1.234,5 or 12 000? */
bool has_thousands_separator(const char *text);
