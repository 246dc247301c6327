/* The phrases of which messages are made. They are in the arena, or in the check's scratch, and are
 * never NULL: when memory runs out they lack pieces, and the arena's `failed` is set. */
#pragma once

#include "base/strbuf.h"
#include "check/rule.h"

/* As sprintf(). */
PRINTF_LIKE(2, 3) const char *check_printf(struct check *check, const char *format, ...);

/* As in `spawn 7 "north" (layer Things) at 4,16`, or `cell Walls[3,4] at 48,64`. */
const char *describe_item(struct check *check, item_ref ref);

/* The first few without their places, as in `cell Walls[3,4], cell Walls[4,4] and 6 more`. */
const char *describe_items(struct check *check, const item_ref *refs, size_t count);

/* The first of `count` items that share an id or a value with another, as in
 * `door 9 at 4,16 on line 12, and 2 more`. */
const char *describe_sharers(struct check *check, item_ref first, size_t count);

/* Makes the refs the violation's others, and names them. With none it names the rule's `against`.
 */
const char *describe_others(struct check *check, struct violation *violation, ref_array refs);

/* As in `4,16.5`. */
const char *describe_point(struct check *check, vec2 point);

/* A point of the space, in the coordinates of the map or level that holds the item. */
const char *describe_place(struct check *check, item_ref ref, vec2 point);

/* The same for a point that may be far from the item. If another level holds it, it is in the
 * coordinates of that, as in "16,32 of cave.tmx". */
const char *describe_far_place(struct check *check, item_ref ref, vec2 point);

/* A measured length, to 3 places unless that would show 0. */
struct fixed_text describe_length(int64_t length);

/* As it was written, as in `@solid or class=crate`. */
const char *describe_selector(const struct selector *selector, struct arena *arena);

/* The rule's `against` as it was written, with its shapes from other files. */
const char *describe_against(const struct rule *rule, struct arena *arena);

/* The text as a JSON string, the same before and after it is read back. */
const char *quote_json(struct arena *arena, const char *text);
