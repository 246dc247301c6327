#include "map/identity.h"

#include "base/fnv.h"

#define CORNER_STEP (COLLIDE_UNIT / IDENTITY_STEPS_PER_UNIT)

struct item_identity item_identity_of(const struct space *space, item_ref ref, struct arena *arena)
{
    struct item item = space_item_unshaped(space, ref);
    if (item_is_known_by_id(&item)) {
        const char *id = item_id(&item, arena);
        return (struct item_identity){.id = id ? id : ""};
    }
    const struct attributes *attributes = item.attributes;
    struct item_identity identity = {
        .layer = attributes->layer->name,
        .class_name = attributes->class_name,
        .name = attributes->name,
        .kind = attributes->kind,
    };
    box2 box = space_item_box(space, ref);
    if (!box_is_empty(box)) {
        vec2 origin = attributes->layer->level->origin;
        identity.has_corner = true;
        identity.corner.x = fixed_to_nearest(box.min.x - origin.x, CORNER_STEP);
        identity.corner.y = fixed_to_nearest(box.min.y - origin.y, CORNER_STEP);
    }
    return identity;
}

uint64_t identity_hash(const struct item_identity *identity)
{
    if (identity->id) {
        return fnv_text(FNV_START, identity->id);
    }
    uint64_t hash = fnv_text(FNV_START, identity->layer);
    hash = fnv_text(hash, identity->class_name);
    hash = fnv_text(hash, identity->name);
    hash = fnv_text(hash, item_kind_names[identity->kind]);
    if (identity->has_corner) {
        hash = fnv_text(hash, fixed_text(identity->corner.x).text);
        hash = fnv_text(hash, fixed_text(identity->corner.y).text);
    }
    return hash;
}
