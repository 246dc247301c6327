/* Reads maps through their filters, for all threads of a run, and starts jq once for each. */
#pragma once

#include "load/load.h"

/* The converters must outlive the result, and may be filled in until it is first used. Gives NULL
 * when memory runs out. */
struct conversions *conversions_new(const struct converters *converters);

/* Accepts NULL, as do the next three. */
void conversions_free(struct conversions *conversions);

/* Never NULL. */
const struct converters *conversions_converters(const struct conversions *conversions);

/* Says that this operand's file will be loaded after those announced so far. A load that has
 * several threads then converts the next few files beside its own. Call it before or between
 * loads. The path is copied. Fails only when memory runs out. */
bool conversions_expect(struct conversions *conversions, const char *path);

/* From now on keeps what jq prints for an operand, as the map may be loaded once more. */
void conversions_keep_all(struct conversions *conversions);

/* Gives the filter through which a source is read, or NULL. Fails only when memory runs out. */
bool conversions_choose(const struct source *source, const struct load_options *options,
                        const struct jq_filter **out, struct collide_error *err);

/* Reads the source through that filter, as the readers of format.h do, and may close it. */
bool conversions_read(struct map *map, struct source *source, const struct jq_filter *filter,
                      const struct load_options *options, struct collide_error *err);
