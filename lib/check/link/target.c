#include "check/link/target.h"

#include <string.h>

#include "base/glob.h"
#include "base/strbuf.h"

/* The first of `stops` that is not escaped, nor within braces or brackets, or else the end. */
static const char *find_stop(const char *text, const char *stops)
{
    while (*text && !strchr(stops, *text)) {
        const char *after_set = *text == '[' ? glob_skip_set(text) : NULL;
        if (*text == '{') {
            text = link_template_skip(text);
        } else if (after_set && !memchr(text, '=', (size_t)(after_set - text))) {
            text = after_set;
        } else {
            text += *text == '\\' && text[1] ? 2 : 1;
        }
    }
    return text;
}

/* Notes whether the value is a glob. Fails where quoting would not keep a filled-in name plain. */
static bool inspect_value(struct target_value *value, struct collide_error *err)
{
    bool in_set = false;
    bool escaped = false;
    for (size_t i = 0; i < value->template.parts.count; i++) {
        const struct template_part *part = &value->template.parts.items[i];
        if (part->type != TEMPLATE_TEXT && (in_set || escaped)) {
            return error_set(err, "{%.80s} cannot stand %s", part->text,
                             in_set ? "within [ ]; write \\[ for a plain bracket"
                                    : "after a backslash");
        }
        for (const char *at = part->text; part->type == TEMPLATE_TEXT && *at; at++) {
            value->is_glob |= strchr("*?[\\", *at) != NULL;
            if (!escaped && *at == '[') {
                const char *after_set = glob_skip_set(at);
                in_set = !after_set;
                at = after_set ? after_set - 1 : at;
            }
            escaped = !escaped && *at == '\\';
        }
    }
    return true;
}

static bool parse_term(struct target_term *term, struct arena *arena, const char *text,
                       struct names group_names, struct collide_error *err)
{
    const char *at = find_stop(text, "=");
    size_t length = (size_t)(at - text);
    *term = (struct target_term){.negated = length > 0 && at[-1] == '!'};
    if (*at != '=' || strcspn(text, "{}<>") < length) {
        return error_set(err, "a {name} can stand only in the value after = or !=");
    }
    if (!selector_key_parse(&term->key, arena, text, length - term->negated, err)) {
        return false;
    }
    do {
        const char *start = at + 1;
        at = find_stop(start, "|");
        struct target_value value = {0};
        if (!link_template_parse(&value.template, arena, start, (size_t)(at - start), group_names,
                                 err) ||
            !inspect_value(&value, err)) {
            return false;
        }
        if (!ARRAY_PUSH_IN(arena, &term->values, value)) {
            return error_memory(err);
        }
    } while (*at);
    return true;
}

/* Fills in the clause's terms, and the text of the others. */
static bool split_terms(struct target_clause *clause, struct arena *arena, const char *text,
                        struct names group_names, struct collide_error *err)
{
    struct strbuf fixed = {.arena = arena};
    const char *joint = "";
    for (const char *at = text;; at++) {
        const char *start = at + strspn(at, " ");
        at = find_stop(start, ",");
        const char *term_text = arena_strndup(arena, start, (size_t)(at - start));
        struct target_term term;
        if (!term_text) {
            return error_memory(err);
        }
        if (!term_text[0]) {
            return error_set(err, "expected KEY=VALUE on both sides of each comma");
        }
        if (!strpbrk(term_text, "{}")) {
            STRBUF_ADD(&fixed, joint, term_text);
            joint = ",";
        } else if (parse_term(&term, arena, term_text, group_names, err)) {
            (void)ARRAY_PUSH_IN(arena, &clause->terms, term);
        } else {
            return false;
        }
        if (!*at) {
            clause->fixed_text = strbuf_text(&fixed);
            return !arena->failed || error_memory(err);
        }
    }
}

bool link_target_add(struct link_target *target, struct arena *arena, const char *text,
                     const struct selector_sets *sets, struct names group_names,
                     struct collide_error *err)
{
    struct target_clause clause = {0};
    if (!split_terms(&clause, arena, text, group_names, err)) {
        return error_within(err, "selector '%.200s'", text);
    }
    const char *fixed = clause.fixed_text[0] ? clause.fixed_text : "*";
    if (!selector_add(&clause.fixed, arena, fixed, sets, err)) {
        return false;
    }
    if (clause.fixed.bounds) {
        return error_set(err, "@bounds is no item, so a link cannot land on it");
    }
    return ARRAY_PUSH_IN(arena, &target->clauses, clause) || error_memory(err);
}

static bool fill_term(const struct target_term *term, const struct link_values *values,
                      struct arena *scratch, struct names *out, const char **fault)
{
    const char **list = ARENA_NEW(scratch, const char *, term->values.count);
    for (size_t i = 0; list && i < term->values.count; i++) {
        const struct target_value *value = &term->values.items[i];
        list[i] = link_template_fill(&value->template, values, value->is_glob, scratch, fault);
        if (!list[i]) {
            return false;
        }
    }
    *out = (struct names){list, term->values.count};
    return list != NULL;
}

static void describe_query(struct target_query *query, struct arena *scratch)
{
    struct strbuf text = {.arena = scratch};
    struct strbuf key = {.arena = scratch};
    for (size_t c = 0; c < query->target->clauses.count; c++) {
        const struct target_clause *clause = &query->target->clauses.items[c];
        STRBUF_ADD(&text, c ? " or " : "", clause->fixed_text);
        for (size_t t = 0; t < clause->terms.count; t++) {
            const struct target_term *term = &clause->terms.items[t];
            STRBUF_ADD(&text, t || clause->fixed_text[0] ? "," : "", term->key.text,
                       term->negated ? "!=" : "=");
            for (size_t v = 0; v < term->values.count; v++) {
                const char *value = query->values[c][t].list[v];
                STRBUF_ADD(&text, v ? "|" : "", value);
                strbuf_printf(&key, "%zu:%s", strlen(value), value);
            }
        }
    }
    query->text = strbuf_text(&text);
    query->key = strbuf_text(&key);
}

bool link_target_fill(const struct link_target *target, const struct link_values *values,
                      struct arena *scratch, struct target_query *out, const char **fault)
{
    const struct names **by_clause =
        ARENA_NEW(scratch, const struct names *, target->clauses.count);
    if (!by_clause) {
        return false;
    }
    for (size_t c = 0; c < target->clauses.count; c++) {
        const struct target_clause *clause = &target->clauses.items[c];
        struct names *by_term = ARENA_NEW(scratch, struct names, clause->terms.count + 1);
        if (!by_term) {
            return false;
        }
        for (size_t t = 0; t < clause->terms.count; t++) {
            if (!fill_term(&clause->terms.items[t], values, scratch, &by_term[t], fault)) {
                return false;
            }
        }
        by_clause[c] = by_term;
    }
    *out = (struct target_query){.target = target, .values = by_clause};
    describe_query(out, scratch);
    return !scratch->failed;
}
