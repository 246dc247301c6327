/* The rules of a run: from a rules file, from the command line, or built in. */
#pragma once

#include "base/source.h"
#include "check/rule.h"
#include "load/operand.h"

/* A zeroed struct holds no rules. */
struct ruleset {
    struct arena arena;
    ARRAY(struct rule) rules;
    ARRAY(struct named_selector) sets;
    const char *folder; /* of the rules file, as path_real_folder() gives it; NULL without one */
    const char *path;   /* of that file; NULL also if it is a pipe */
    struct file_globs globs;
    struct converters converters;
    shape_override_array shapes;
};

/* Adds a rule whose selectors, settings and texts outlive the set. It fills in the description, and
 * the name and `select` if they are NULL. Fails when the name is taken, unless by a built-in
 * check that is opt-in or only for Godot, which it displaces. */
bool ruleset_add(struct ruleset *set, struct rule rule, struct collide_error *err);

/* The kind's built-in check, as it is before any tuning. */
bool ruleset_make_built_in(struct ruleset *set, const struct rule_kind *kind, struct rule *out,
                           struct collide_error *err);

/* Adds the built-in checks that are on by default. */
bool ruleset_add_built_in(struct ruleset *set, struct collide_error *err);

/* Adds the built-in check of that name, or with "all" every optional one, unless a rule has the
 * name already. */
bool ruleset_enable(struct ruleset *set, const char *name, struct collide_error *err);

/* Keeps the rules that `only` names, if it names any, and drops those that `skip` names. Fails on
 * an unknown name, and when no rule is left. */
bool ruleset_narrow(struct ruleset *set, string_array only, string_array skip,
                    struct collide_error *err);

/* The rule of that name, or NULL. It stays where it is once the whole file is read. */
const struct rule *ruleset_find(const struct ruleset *set, const char *name);

/* Adds the sets and rules of a rules file. A message says file, line and cause. The path must
 * outlive the set. */
bool ruleset_read(struct ruleset *set, const char *path, const struct file_guard *guard,
                  struct collide_error *err);

/* The same from text, which must be followed by a NUL. `name` is for messages. */
bool ruleset_parse(struct ruleset *set, const char *name, struct text text,
                   struct collide_error *err);

/* Has `unmatched` watch each selector that must match something. */
bool ruleset_watch(const struct ruleset *set, struct unmatched *unmatched,
                   struct collide_error *err);

void ruleset_free(struct ruleset *set);
