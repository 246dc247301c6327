/* Typed values in editors' documents. Each reader leaves *out alone when the node is absent (NULL)
 * or null, and otherwise fails with the node's place when it has another type. */
#pragma once

#include "format/document.h"

static inline bool field_given(const cJSON *node)
{
    return node && !cJSON_IsNull(node);
}

/* Fails when the object lacks the member, or it is null. */
bool field_needed(const struct json *doc, const cJSON *object, const char *key,
                  struct collide_error *err);

/* Fails unless the node is an object that repeats no key. */
bool field_object(const struct json *doc, const cJSON *node, struct collide_error *err);

bool field_number(const struct json *doc, const cJSON *node, double *out,
                  struct collide_error *err);
bool field_whole(const struct json *doc, const cJSON *node, int64_t least, int64_t most,
                 int64_t *out, struct collide_error *err);

/* The string points into the tree. */
bool field_string(const struct json *doc, const cJSON *node, const char **out,
                  struct collide_error *err);

/* Reads true, false, 1 or 0, also in quotes; gives false, and no message, for anything else. */
bool field_is_flag(const cJSON *node, bool *out);
bool field_flag(const struct json *doc, const cJSON *node, bool *out, struct collide_error *err);

/* Gives the position of the string among `names`. An empty string counts as absent. */
bool field_choice(const struct json *doc, const cJSON *node, const char *const *names, size_t count,
                  int *out, struct collide_error *err);
