#include "nav/jump/footing.h"

#include "nav/jump/terrain.h"

const struct footing *footing_make(struct arena *arena, const struct terrain *terrain,
                                   const digraph_node_array *places)
{
    if (places->count > MAX_FOOTING) {
        return NULL;
    }
    struct footing *footing =
        arena_zeroed(arena, 1, sizeof *footing + places->count * sizeof footing->corners[0]);
    if (!footing) {
        return NULL;
    }
    footing->jump_height = terrain->problem->jump.y;
    for (size_t i = 0; i < places->count; i++) {
        if (!terrain_is_foothold(terrain, places->items[i])) {
            continue;
        }
        const struct trapezoid *area = &terrain->places.items[places->items[i]]->area;
        int64_t top = area->top + terrain->problem->nav.body.y;
        int64_t bottom = area->bottom + terrain->problem->nav.body.y;
        vec2 *corners = footing->corners[footing->count++];
        corners[0] = terrain_point((vec2){area->left[0], top});
        corners[1] = terrain_point((vec2){area->right[0], top});
        corners[2] = terrain_point((vec2){area->right[1], bottom});
        corners[3] = terrain_point((vec2){area->left[1], bottom});
    }
    return footing;
}
