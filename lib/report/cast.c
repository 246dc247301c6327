#include "report/cast.h"

#include "report/items.h"

static void put_if_found(struct json_writer *json, const char *key, const struct cast_hit *hit,
                         int64_t steps)
{
    if (hit->found) {
        json_put_fixed(json, key, steps);
    } else {
        json_put_raw(json, key, NULL);
    }
}

void write_cast_json(FILE *out, const char *id, enum collide_relation relation,
                     const struct cast_hit *hit, const struct item *item, struct arena *scratch)
{
    struct json_writer json = json_begin_line(out);
    if (id) {
        json_put_raw(&json, "id", id);
    }
    json_put_raw(&json, "result", hit->found ? "true" : "false");
    json_put_string(&json, "relation", relation_names[relation]);
    put_if_found(&json, "t", hit, hit->t);
    put_if_found(&json, "distance", hit, hit->distance);
    json_put_point(&json, "move", hit->found ? &hit->move : NULL);
    json_put_point(&json, "point", hit->found ? &hit->point : NULL);
    json_put_point(&json, "normal", hit->has_normal ? &hit->normal : NULL);
    if (hit->found && item) {
        json_begin_object(&json, "item");
        put_item_members(&json, item, scratch);
    } else {
        json_put_raw(&json, "item", NULL);
    }
    json_end_line(&json);
}

void write_cast_text(FILE *out, const struct cast_hit *hit, const struct item *item,
                     struct arena *scratch)
{
    if (!hit->found) {
        fputs("false\n", out);
        return;
    }
    if (item) {
        write_item_label(out, item, scratch);
    } else {
        fputs("true", out);
    }
    fprintf(out, " at %s,%s after %s (t=%s)\n", fixed_text(hit->point.x).text,
            fixed_text(hit->point.y).text, fixed_text(hit->distance).text, fixed_text(hit->t).text);
}
