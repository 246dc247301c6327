#include "report/related.h"

#include <stdio.h>

struct related_suffix related_suffix(const struct related_place *place)
{
    struct related_suffix suffix;
    if (place->has_point) {
        snprintf(suffix.text, sizeof suffix.text, ":%zu at %s,%s", place->line,
                 fixed_text(place->point.x).text, fixed_text(place->point.y).text);
    } else {
        snprintf(suffix.text, sizeof suffix.text, ":%zu", place->line);
    }
    return suffix;
}
