/* Changes as JSON Lines. */
#include "check/fingerprint.h"
#include "format/shape_write.h"
#include "report/changes.h"
#include "report/items.h"

static void put_change(FILE *out, const struct level_diff *diff, const struct change *change,
                       struct arena *scratch)
{
    static const char *const keys[DIFF_SIDES] = {"old", "new"};
    const struct level *level = change_level(diff, change);
    struct json_writer json = json_begin_line(out);
    json_put_string(&json, "change", change_kind_names[change->kind]);
    json_put_string(&json, "file", level->file);
    json_put_count(&json, "line", change_line(diff, change));
    json_put_string(&json, "level", level->name);
    json_put_string(&json, "layer", change->layer);
    json_put_count(&json, "count", change->count);
    json_put_box(&json, "bbox", change->box);
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        struct item item;
        if (change->subject == CHANGE_OF_ITEM && change->refs[side] != NO_ITEM &&
            space_item(diff->spaces[side], change->refs[side], scratch, &item)) {
            json_begin_object(&json, keys[side]);
            put_item_with_properties(&json, &item, scratch);
            write_shape_json(&json, "shape", item.shape);
            json_end(&json, 1);
        } else {
            json_put_raw(&json, keys[side], NULL);
        }
    }
    json_put_point(&json, "move", change->kind == CHANGE_MOVED ? &change->move : NULL);
    json_put_string(&json, "fingerprint", fingerprint_text(change->fingerprint).text);
    json_end_line(&json);
}

bool report_changes_json(FILE *out, const struct diff_run *run, struct collide_error *err)
{
    struct arena scratch = {0};
    for (size_t i = 0; i < run->found.pairs.count; i++) {
        const struct map_diff *diff = &run->results[i].diff;
        for (size_t k = 0; k < diff->levels.count; k++) {
            const struct level_diff *level = &diff->levels.items[k];
            for (size_t c = 0; c < level->changes.count && !scratch.failed; c++) {
                struct arena_mark mark = arena_mark(&scratch);
                put_change(out, level, &level->changes.items[c], &scratch);
                arena_rewind(&scratch, mark);
            }
        }
    }
    return arena_finish(&scratch, err);
}
