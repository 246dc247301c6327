#include "nav/sweep_status.h"

void status_search(const struct sweep_status *status, vec2 p, uint32_t below[STATUS_LEVELS])
{
    const struct status_slot *slots = status->slots.items;
    uint32_t at = STATUS_END;
    uint32_t refused = STATUS_END;
    for (int level = STATUS_LEVELS - 1; level >= 0; level--) {
        uint32_t next = slots[at].next[level];
        while (next != refused && orient(slots[next].edge->a, slots[next].edge->b, p) > 0) {
            at = next;
            next = slots[at].next[level];
        }
        refused = next;
        below[level] = at;
    }
}

bool status_insert(struct sweep_status *status, const uint32_t below[STATUS_LEVELS])
{
    uint32_t at = status->spare;
    if (at != STATUS_END) {
        status->spare = status->slots.items[at].next[0];
    } else if (ARRAY_ROOM(&status->slots, 1)) {
        at = (uint32_t)status->slots.count++;
    } else {
        return false;
    }
    struct status_slot *slots = status->slots.items;
    slots[at] = (struct status_slot){.previous = below[0]};
    slots[slots[below[0]].next[0]].previous = at;
    status->random = status->random * 1664525 + 1013904223;
    for (int level = 0; level < STATUS_LEVELS; level++) {
        slots[at].next[level] = slots[below[level]].next[level];
        slots[below[level]].next[level] = at;
        if (status->random >> (30 - 2 * level) != 0) { /* one slot in four goes a level higher */
            break;
        }
    }
    return true;
}

void status_remove(struct sweep_status *status, const uint32_t below[STATUS_LEVELS])
{
    struct status_slot *slots = status->slots.items;
    uint32_t at = slots[below[0]].next[0];
    for (int level = 0; level < STATUS_LEVELS && slots[below[level]].next[level] == at; level++) {
        slots[below[level]].next[level] = slots[at].next[level];
    }
    slots[slots[at].next[0]].previous = below[0];
    slots[at].due = NEVER;
    slots[at].next[0] = status->spare;
    status->spare = at;
}
