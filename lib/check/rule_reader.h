/* Reads the values in a rules file, for the file's reader and for each kind's parse().
 * A function that fails has put file, line and cause in the reader's `err`. */
#pragma once

#include "check/ruleset.h"
#include "format/document.h"

struct rule_reader {
    struct ruleset *set;
    struct json doc;
    size_t clauses;      /* read so far */
    const cJSON *object; /* of the rule being read */
    struct rule *rule; /* in parse() it has its kind and its selectors, as far as they are given */
    struct collide_error *err;
};

/* Both give false: the first as error_set(), the second for a message that is already set. */
#define rule_fail(reader, node, ...) json_fail(&(reader)->doc, node, (reader)->err, __VA_ARGS__)
#define rule_error_at(reader, node) json_error_at(&(reader)->doc, node, (reader)->err)

/* The member of the rule being read, or NULL. */
static inline const cJSON *rule_member(const struct rule_reader *reader, const char *key)
{
    return json_get(reader->object, key);
}

/* A selector is one string or an array of them; these step through either. */
static inline const cJSON *selector_first_text(const cJSON *node)
{
    return cJSON_IsArray(node) ? node->child : node;
}

static inline const cJSON *selector_next_text(const cJSON *node, const cJSON *text)
{
    return text == node ? NULL : text->next;
}

/* Adds the string, or the array of strings, to the selector. */
bool rule_read_selector(struct rule_reader *reader, const cJSON *node, struct selector *selector);

/* Gives the position of the string among the names. `what` says in a message what they name. */
bool rule_read_choice(struct rule_reader *reader, const cJSON *node, const char *what,
                      const char *const *names, size_t count, int *out);

/* Gives a fixed-point length from 0 to FIXED_MAX. Leaves *out alone when the node is NULL. */
bool rule_read_length(struct rule_reader *reader, const cJSON *node, bool above_zero, int64_t *out);

/* Reads the rule's "body", a width and a height above 0. Leaves *body alone without one. */
bool rule_read_body(struct rule_reader *reader, vec2 *body);

/* Reads the rule's member as a selector, in the set's arena. Leaves *out alone without one. */
bool rule_get_selector(struct rule_reader *reader, const char *key, const struct selector **out);

/* Fails unless the node is an object with only these keys and perhaps a "comment". */
bool rule_check_keys(struct rule_reader *reader, const cJSON *object, const char *const *keys,
                     size_t count);

/* Fails if the array or object, which may be NULL, has more than MAX_RULES of `what`. */
bool rule_check_count(struct rule_reader *reader, const cJSON *node, const char *what);

/* These read the parts of a file other than its rules into the set. Each accepts NULL. */
bool rule_read_sets(struct rule_reader *reader, const cJSON *object);
bool rule_read_shapes(struct rule_reader *reader, const cJSON *array);
bool rule_read_converters(struct rule_reader *reader, const cJSON *array);
bool rule_read_globs(struct rule_reader *reader, const cJSON *node, string_array *out);
