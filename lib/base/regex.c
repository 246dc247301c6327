#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

#include "base/limits.h"

struct regex {
    pcre2_code *code;
    pcre2_match_context *limits;
};

static bool fail_with_code(int code, struct collide_error *err)
{
    if (code == PCRE2_ERROR_HEAP_FAILED || code == PCRE2_ERROR_NOMEMORY) {
        return error_memory(err);
    }
    PCRE2_UCHAR reason[200] = "";
    pcre2_get_error_message(code, reason, sizeof reason);
    return error_set(err, "%s", (const char *)reason);
}

struct regex *regex_compile(const char *pattern, struct collide_error *err)
{
    int code = PCRE2_ERROR_NOMEMORY;
    PCRE2_SIZE offset = 0;
    struct regex *regex = calloc(1, sizeof *regex);
    if (regex) {
        regex->limits = pcre2_match_context_create(NULL);
    }
    if (regex && regex->limits) {
        regex->code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                    PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &code, &offset, NULL);
    }
    if (!regex || !regex->code) {
        regex_free(regex);
        fail_with_code(code, err);
        if (err->status != COLLIDE_NO_MEMORY) {
            error_within(err, "it is no regular expression");
            error_append(err, ", at offset %zu", offset);
        }
        return NULL;
    }
    pcre2_set_match_limit(regex->limits, MAX_REGEX_STEPS);
    pcre2_set_depth_limit(regex->limits, MAX_REGEX_DEPTH);
    pcre2_set_heap_limit(regex->limits, MAX_REGEX_BYTES / 1024);
    return regex;
}

void regex_free(struct regex *regex)
{
    if (regex) {
        pcre2_code_free(regex->code);
        pcre2_match_context_free(regex->limits);
        free(regex);
    }
}

size_t regex_group_count(const struct regex *regex)
{
    uint32_t count = 0;
    pcre2_pattern_info(regex->code, PCRE2_INFO_CAPTURECOUNT, &count);
    return count;
}

bool regex_search(const struct regex *regex, const char *subject, bool *matched,
                  struct regex_group *groups, struct collide_error *err)
{
    pcre2_match_data *match = pcre2_match_data_create_from_pattern(regex->code, NULL);
    if (!match) {
        return error_memory(err);
    }
    int code = pcre2_match(regex->code, (PCRE2_SPTR)subject, PCRE2_ZERO_TERMINATED, 0, 0, match,
                           regex->limits);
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
