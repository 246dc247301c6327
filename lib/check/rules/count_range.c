#include "check/rules/count_range.h"

#include "base/strbuf.h"

static bool read_count(struct rule_reader *reader, const cJSON *node, size_t *out)
{
    double value;
    if (!node) {
        return true;
    }
    if (!json_number(&reader->doc, node, &value, reader->err)) {
        return false;
    }
    if (value < 0 || value > 1e9 || value != floor(value)) {
        return rule_fail(reader, node, "expected a whole number from 0 to 1000000000");
    }
    *out = (size_t)value;
    return true;
}

bool count_range_parse(struct rule_reader *reader, void *settings)
{
    struct count_range *range = settings;
    const cJSON *least = rule_member(reader, "min");
    const cJSON *most = rule_member(reader, "max");
    if (!least && !most) {
        return rule_fail(reader, reader->object, "a %s rule needs \"min\", \"max\" or both",
                         reader->rule->kind->name);
    }
    range->most = SIZE_MAX;
    if (!read_count(reader, least, &range->least) || !read_count(reader, most, &range->most)) {
        return false;
    }
    return range->least <= range->most ||
           rule_fail(reader, reader->object, "\"min\" is above \"max\"");
}

const char *count_range_describe(const struct count_range *range, struct arena *arena)
{
    struct strbuf buffer = {.arena = arena};
    if (range->most == 0) {
        STRBUF_ADD(&buffer, "none");
    } else if (range->least == range->most) {
        strbuf_printf(&buffer, "exactly %zu", range->least);
    } else if (range->most == SIZE_MAX) {
        strbuf_printf(&buffer, "at least %zu", range->least);
    } else if (range->least == 0) {
        strbuf_printf(&buffer, "at most %zu", range->most);
    } else {
        strbuf_printf(&buffer, "%zu to %zu", range->least, range->most);
    }
    return strbuf_text(&buffer);
}
