/* The rules of a run: from a rules file, from the command line, or built in. */
#pragma once

#include "base/source.h"
#include "check/rule.h"
#include "map/unmatched.h"

/* A zeroed struct holds no rules. */
struct ruleset {
    struct arena arena;
    ARRAY(struct rule) rules;
    ARRAY(struct named_selector) sets;
};

/* Adds a rule whose selectors, settings and texts outlive the set. It fills in the description, and
 * the name and `select` if they are NULL. Fails when the name is taken. */
bool ruleset_add(struct ruleset *set, struct rule rule, struct collide_error *err);

bool ruleset_add_built_in(struct ruleset *set, struct collide_error *err);

/* Adds the sets and rules of a rules file. A message says file, line and cause. */
bool ruleset_read(struct ruleset *set, const char *path, const struct file_guard *guard,
                  struct collide_error *err);

/* The same from text, which must be followed by a NUL. `name` is for messages. */
bool ruleset_parse(struct ruleset *set, const char *name, struct text text,
                   struct collide_error *err);

/* Has `unmatched` watch each selector that must match something. */
bool ruleset_watch(const struct ruleset *set, struct unmatched *unmatched,
                   struct collide_error *err);

void ruleset_free(struct ruleset *set);
