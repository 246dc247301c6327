/* Reads a GeoJSON text sequence (RFC 8142) as a stream: each record follows a record separator,
 * and may span lines. */
#pragma once

#include "load/scene/record.h"

#define RECORD_SEPARATOR "\x1E"

/* Is it a sequence that begins with this text? */
bool sequence_begins(const char *head);

/* Gives false to stop the reading, with a message that says where. */
typedef bool sequence_taker(void *context, const struct item *item, struct collide_error *err);

/* Hands on each item as soon as its record is whole. A FeatureCollection gives its features. */
bool sequence_read(struct source *source, struct record_reader *reader, sequence_taker *take,
                   void *context, struct collide_error *err);
