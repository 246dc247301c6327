#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/limits.h"

/* A struct regex is PCRE2's compiled code under another name. */
static const pcre2_code *code_of(const struct regex *regex)
{
    return (const pcre2_code *)regex;
}

static bool fail_with_code(int code, struct collide_error *err)
{
    if (code == PCRE2_ERROR_HEAP_FAILED || code == PCRE2_ERROR_NOMEMORY) {
        return error_memory(err);
    }
    PCRE2_UCHAR reason[200] = "";
    pcre2_get_error_message(code, reason, sizeof reason);
    return error_set(err, "%s", (const char *)reason);
}

/* With no context, PCRE2 allocates on the heap. */
static struct regex *compile(const char *pattern, pcre2_compile_context *context,
                             struct collide_error *err)
{
    int fault = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &fault, &offset, context);
    if (!code) {
        fail_with_code(fault, err);
        if (err->status != COLLIDE_NO_MEMORY) {
            error_within(err, "it is no regular expression");
            error_append(err, ", at offset %zu", offset);
        }
    }
    return (struct regex *)code;
}

struct regex *regex_compile(const char *pattern, struct collide_error *err)
{
    return compile(pattern, NULL, err);
}

void regex_free(struct regex *regex)
{
    pcre2_code_free((pcre2_code *)regex);
}

static void *allocate_in_arena(size_t size, void *arena)
{
    return arena_alloc(arena, size);
}

static void leave_in_arena(void *memory, void *arena)
{
    (void)memory;
    (void)arena;
}

const struct regex *regex_compile_in(struct arena *arena, const char *pattern,
                                     struct collide_error *err)
{
    pcre2_general_context *memory =
        pcre2_general_context_create(allocate_in_arena, leave_in_arena, arena);
    pcre2_compile_context *context = memory ? pcre2_compile_context_create(memory) : NULL;
    if (!context) {
        error_memory(err);
        return NULL;
    }
    return compile(pattern, context, err);
}

size_t regex_group_count(const struct regex *regex)
{
    uint32_t count = 0;
    pcre2_pattern_info(code_of(regex), PCRE2_INFO_CAPTURECOUNT, &count);
    return count;
}

const char *regex_group_name(const struct regex *regex, size_t position)
{
    uint32_t count = 0;
    uint32_t entry_size = 0;
    PCRE2_SPTR entry = NULL;
    pcre2_pattern_info(code_of(regex), PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(code_of(regex), PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(code_of(regex), PCRE2_INFO_NAMETABLE, (void *)&entry);
    /* An entry is the group's number from 1, in two bytes with the high one first, and its name. */
    for (uint32_t i = 0; i < count; i++, entry += entry_size) {
        size_t number = (size_t)entry[0] << 8 | entry[1];
        if (number == position + 1) {
            return (const char *)entry + 2;
        }
    }
    return NULL;
}

bool regex_search(const struct regex *regex, const char *subject, bool *matched,
                  struct regex_group *groups, struct collide_error *err)
{
    /* Neither may take its memory from the code's arena, which threads share. */
    pcre2_match_data *match = pcre2_match_data_create((uint32_t)regex_group_count(regex) + 1, NULL);
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    if (!match || !limits) {
        pcre2_match_data_free(match);
        pcre2_match_context_free(limits);
        return error_memory(err);
    }
    pcre2_set_match_limit(limits, MAX_REGEX_STEPS);
    pcre2_set_depth_limit(limits, MAX_REGEX_DEPTH);
    pcre2_set_heap_limit(limits, MAX_REGEX_BYTES / 1024);
    int code = pcre2_match(code_of(regex), (PCRE2_SPTR)subject, PCRE2_ZERO_TERMINATED, 0, 0, match,
                           limits);
    pcre2_match_context_free(limits);
    *matched = code > 0;
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(match);
    for (size_t i = 1; *matched && i <= regex_group_count(regex); i++) {
        size_t start = offsets[2 * i];
        size_t end = offsets[2 * i + 1];
        groups[i - 1] = start < end ? (struct regex_group){subject + start, end - start}
                                    : (struct regex_group){subject, 0};
    }
    pcre2_match_data_free(match);
    if (*matched || code == PCRE2_ERROR_NOMATCH) {
        return true;
    }
    fail_with_code(code, err);
    return error_within(err, "matching it against '%s'", subject);
}
