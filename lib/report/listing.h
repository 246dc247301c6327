/* The items that `list` and `query` find, as rows of CSV that read back as a scene. */
#pragma once

#include "report/items.h"

void write_listing_header(FILE *out, bool with_distance);

/* Writes the fields up to the shape, and leaves the row open. Sets scratch->failed when memory runs
 * out. */
void write_listing_fields(FILE *out, const struct item *item, struct arena *scratch);

/* Sets scratch->failed when memory runs out. */
void write_item_csv(FILE *out, const struct listed_item *listed, struct arena *scratch);
