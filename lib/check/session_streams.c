#include "check/session_streams.h"

#include "map/map_parts.h"

struct session_lists {
    map_operand_array operands;
    map_part_array maps;
    ARRAY(struct map_result) results;
};

static bool add(struct session_lists *lists, struct arena *arena, struct map_operand operand,
                const struct map *map, const struct map_result *result)
{
    return ARRAY_PUSH_IN(arena, &lists->operands, operand) &&
           ARRAY_PUSH_IN(arena, &lists->maps, *map) &&
           ARRAY_PUSH_IN(arena, &lists->results, *result);
}

static bool add_parts(struct session_lists *lists, struct arena *arena, struct map_operand operand,
                      const struct map *stream)
{
    map_part_array parts;
    bool ok = map_split(stream, arena, &parts);
    for (size_t i = 0; ok && i < parts.count; i++) {
        operand.path = parts.items[i].file;
        ok = add(lists, arena, operand, &parts.items[i], &(struct map_result){0});
    }
    return ok;
}

bool session_split_streams(struct session *session, struct collide_error *err)
{
    struct arena *arena = &session->arena;
    size_t count = session->found.maps.count;
    map_part_array streams = {0};
    for (size_t i = 0; i < count; i++) {
        if (session->maps[i].holds_maps && !ARRAY_PUSH_IN(arena, &streams, session->maps[i])) {
            return error_memory(err);
        }
    }
    struct session_lists lists = {0};
    for (size_t i = 0; streams.count && i < count; i++) {
        struct map_operand operand = session->found.maps.items[i];
        const struct map *map = &session->maps[i];
        if (map->holds_maps ? !add_parts(&lists, arena, operand, map)
                            : !add(&lists, arena, operand, map, &session->results[i])) {
            return error_memory(err);
        }
    }
    if (streams.count) {
        session->found.maps = lists.operands;
        session->maps = lists.maps.items;
        session->results = lists.results.items;
        session->streams = streams;
    }
    return true;
}
