/* Decimal numbers in text: an optional sign, digits with an optional point, an optional exponent.
 * Hexadecimal, NaN and infinity are not numbers. */
#ifndef FORMAT_NUMBER_H
#define FORMAT_NUMBER_H

#include "geom/grid.h"

/* Reads the number at *text and steps past it. Gives false, with *text unchanged, when none
 * begins there. A number too great for a double gives infinity. */
bool number_scan(const char **text, double *out);

/* Reads a text that is one finite number, with any white space round it. */
bool number_parse(const char *text, double *out, struct collide_error *err);

/* As number_scan() and grid_round(), but without floating point for all but long numbers. */
bool number_scan_grid(const char **text, int64_t *out, struct collide_error *err);

/* Sets "expected WHAT, found ...", quoting the text or naming its end. Gives false. */
bool number_expected(const char *what, const char *text, struct collide_error *err);

#endif
