/* Perl-compatible regular expressions over UTF-8, by PCRE2. Matching backtracks, which can take
 * exponential time, so it runs under the MAX_REGEX_ limits. Errors say what, but not where. */
#pragma once

#include "base/arena.h"

struct regex;

/* A part of the subject. */
struct regex_group {
    const char *bytes;
    size_t length;
};

/* Returns NULL on failure. The caller frees the result with regex_free(), which accepts NULL. */
struct regex *regex_compile(const char *pattern, struct collide_error *err);
void regex_free(struct regex *regex);

/* As regex_compile(), but the result lives in the arena, and is not for regex_free(). */
const struct regex *regex_compile_in(struct arena *arena, const char *pattern,
                                     struct collide_error *err);

/* Counts the capturing groups, named or not. */
size_t regex_group_count(const struct regex *regex);

/* The name of the capturing group at that position, from 0, or NULL if it has none. With (?J)
 * several groups may share a name. */
const char *regex_group_name(const struct regex *regex, size_t position);

/* Searches the whole subject and sets *matched. On a match, `groups`, which has room for
 * regex_group_count(), gets the part of the subject that each group took, or an empty one. Bytes
 * that are not UTF-8 match nothing. Fails at a limit. Threads may share a regex. */
bool regex_search(const struct regex *regex, const char *subject, bool *matched,
                  struct regex_group *groups, struct collide_error *err);
