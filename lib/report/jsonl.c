/* Findings as JSON Lines. */
#include "report/findings.h"

#include "check/fingerprint.h"

void report_finding_members(struct json_writer *json, const struct finding *finding)
{
    json_put_string(json, "level", finding->level);
    json_begin_array(json, "ids");
    for (size_t i = 0; i < finding->item_count; i++) {
        json_put_value(json, NULL, finding->items[i].id, !finding->items[i].id_is_number);
    }
    json_end(json, 1);
    json_put_point(json, "point", finding->has_point ? &finding->point : NULL);
    json_put_raw(json, "amount", finding->has_amount ? fixed_text(finding->amount).text : NULL);
}

static void put_related(struct json_writer *json, const struct related_place *place)
{
    if (!place) {
        json_put_raw(json, "related", NULL);
        return;
    }
    json_begin_object(json, "related");
    json_put_string(json, "file", place->file);
    json_put_count(json, "line", place->line);
    json_put_point(json, "point", place->has_point ? &place->point : NULL);
    json_end(json, 1);
}

void report_json(FILE *out, const struct outcome *outcome)
{
    for (size_t m = 0; m < outcome->map_count; m++) {
        for (size_t i = 0; i < outcome->maps[m].findings.count; i++) {
            const struct finding *finding = &outcome->maps[m].findings.items[i];
            struct json_writer json = json_begin_line(out);
            json_put_string(&json, "file", finding->file);
            json_put_count(&json, "line", finding->line);
            json_put_string(&json, "rule", finding->rule->name);
            json_put_string(&json, "severity", severity_names[finding->severity]);
            json_put_string(&json, "message", finding->message);
            report_finding_members(&json, finding);
            put_related(&json, finding->related);
            json_put_string(&json, "fingerprint", fingerprint_text(finding->fingerprint).text);
            json_end_line(&json);
        }
    }
}
