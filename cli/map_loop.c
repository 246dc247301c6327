#include "map_loop.h"

#include "load/discover.h"
#include "report/listing.h"

bool map_loop_fail(struct map_loop *loop, const struct collide_error *err)
{
    fail(err);
    loop->failed = true;
    return false;
}

bool map_loop_begin(struct map_loop *loop, struct options *options, struct output *out)
{
    *loop = (struct map_loop){
        .options = options,
        .out = out->stream,
        .counting = option_given(options, OPTION_COUNT) ||
                    (option_given(options, OPTION_QUIET) && !option_given(options, OPTION_OUTPUT)),
        .unmatched = unmatched_new(),
    };
    struct collide_error err;
    return ((loop->unmatched || error_memory(&err)) &&
            operand_selectors(options, &options->values[OPTION_SELECT], loop->unmatched,
                              &loop->select, &err)) ||
           map_loop_fail(loop, &err);
}

map_operand_array map_loop_expand(struct map_loop *loop, const char *text)
{
    const struct operand_context context = options_context(loop->options);
    struct discovery found = {0};
    struct collide_error err;
    if (!discover_maps((string_array){&text, 1, 1}, &context, &loop->options->arena,
                       loop->unmatched, &found, &err)) {
        map_loop_fail(loop, &err);
        return (map_operand_array){0};
    }
    print_errors(found.unread);
    return found.maps;
}

void map_loop_visit(struct map_loop *loop, const char *text, map_visitor *visit, void *context)
{
    map_operand_array maps = map_loop_expand(loop, text);
    for (size_t i = 0; i < maps.count && !ferror(loop->out); i++) {
        struct collide_error err;
        if (!visit(loop, &maps.items[i], context, &err)) {
            map_loop_fail(loop, &err);
        }
        arena_reset(&loop->scratch);
        progress_show_maps(++loop->maps_done, 0);
    }
}

void map_loop_run(struct map_loop *loop, size_t first, map_visitor *visit, void *context)
{
    const string_array *operands = &loop->options->operands;
    for (size_t i = first; i < operands->count && !ferror(loop->out); i++) {
        map_loop_visit(loop, operands->items[i], visit, context);
    }
}

void map_loop_note_errors(struct map_loop *loop, const struct map *map)
{
    print_errors(map->errors);
    loop->failed |= map->errors.count > 0;
}

void map_loop_note_loaded(struct map_loop *loop, const struct map *map)
{
    progress_clear();
    print_errors(map->warnings);
    map_loop_note_errors(loop, map);
}

bool map_loop_load(struct map_loop *loop, const struct map_operand *operand, struct map *map,
                   struct collide_error *err)
{
    if (!operand_load(operand, options_load(loop->options), loop->unmatched, map, err)) {
        return false;
    }
    map_loop_note_loaded(loop, map);
    return true;
}

void map_loop_write_head(struct map_loop *loop)
{
    if (loop->has_head || loop->counting || loop->lists == LISTS_NOTHING) {
        return;
    }
    loop->has_head = true;
    if (loop->options->format == FORMAT_CSV) {
        write_listing_header(loop->out, loop->lists == LISTS_QUERIED);
    } else if (loop->options->format == FORMAT_FEATURECOLLECTION) {
        fputs("{\"type\":\"FeatureCollection\",\"features\":[", loop->out);
    }
}

void map_loop_begin_record(struct map_loop *loop, FILE *out)
{
    map_loop_write_head(loop);
    if (loop->options->format == FORMAT_FEATURECOLLECTION) {
        fputs(loop->has_feature ? ",\n" : "\n", out);
        loop->has_feature = true;
    }
}

void write_record(const struct options *options, FILE *out, const struct listed_item *listed,
                  struct arena *scratch)
{
    static void (*const writers[FORMAT_TOTAL])(FILE *, const struct listed_item *,
                                               struct arena *) = {
        [FORMAT_TEXT] = write_item_text,
        [FORMAT_JSON] = write_item_json,
        [FORMAT_WKT] = write_item_wkt,
        [FORMAT_GEOJSON] = write_item_geojson,
        [FORMAT_FEATURECOLLECTION] = write_item_feature,
        [FORMAT_CSV] = write_item_csv,
    };
    writers[options->format](out, listed, scratch);
}

enum status map_loop_end(struct map_loop *loop)
{
    /* What a selector wants may be in the map that could not be read. */
    bool ok = !loop->failed && print_unmatched(loop->options, loop->unmatched);
    if (ok) {
        map_loop_write_head(loop);
    }
    if (loop->has_head && loop->options->format == FORMAT_FEATURECOLLECTION) {
        fputs("\n]}\n", loop->out);
    }
    if ((ok || loop->found) && option_given(loop->options, OPTION_COUNT)) {
        fprintf(loop->out, "%zu\n", loop->found);
    }
    unmatched_free(loop->unmatched);
    arena_free(&loop->scratch);
    return !ok ? STATUS_ERROR : loop->found ? STATUS_YES : STATUS_NO;
}
