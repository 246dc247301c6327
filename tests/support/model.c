#include "model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int64_t dice_roll(struct dice *dice, int64_t least, int64_t most)
{
    uint64_t span = (uint64_t)(most - least) + 1;
    if (dice->left > 0 && span <= 256) {
        dice->left--;
        return least + (int64_t)(*dice->bytes++ % span);
    }
    /* A linear congruential generator, whose high bits are the good ones. */
    dice->state = dice->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return least + (int64_t)((dice->state >> 33) % span);
}

static struct model_part *begin_part(struct model *model, enum model_kind kind)
{
    struct model_part *part = &model->parts[model->part_count++];
    *part = (struct model_part){.kind = kind, .first = model->point_count, .rings = 1};
    return part;
}

static void add_point(struct model *model, int64_t x, int64_t y)
{
    struct model_part *part = &model->parts[model->part_count - 1];
    model->points[model->point_count++] = (struct spot){x, y};
    part->ring_sizes[part->rings - 1]++;
    part->count++;
}

static void add_corners(struct model *model, struct spot least, struct spot greatest)
{
    add_point(model, least.x, least.y);
    add_point(model, greatest.x, least.y);
    add_point(model, greatest.x, greatest.y);
    add_point(model, least.x, greatest.y);
}

static struct spot random_spot(struct dice *dice, int64_t least, int64_t most)
{
    int64_t x = dice_roll(dice, least, most);
    return (struct spot){x, dice_roll(dice, least, most)};
}

static void add_random_points(struct model *model, struct dice *dice, int64_t count, int64_t size)
{
    for (int64_t i = 0; i < count; i++) {
        struct spot p = random_spot(dice, 0, size);
        if (model->point_count > 0 && dice_roll(dice, 0, 7) == 7) {
            p = model->points[dice_roll(dice, 0, (int64_t)model->point_count - 1)];
        }
        add_point(model, p.x, p.y);
    }
}

static void add_random_box(struct model *model, struct dice *dice, int64_t size)
{
    struct spot p = random_spot(dice, 0, size);
    struct spot q = random_spot(dice, 0, size);
    add_corners(model, (struct spot){p.x < q.x ? p.x : q.x, p.y < q.y ? p.y : q.y},
                (struct spot){p.x < q.x ? q.x : p.x, p.y < q.y ? q.y : p.y});
}

static void add_random_rings(struct model *model, struct dice *dice, struct model_part *part,
                             int64_t size)
{
    if (dice_roll(dice, 0, 2) < 2) {
        add_random_points(model, dice, dice_roll(dice, 3, 6), size);
        return;
    }
    int64_t inset = dice_roll(dice, 0, 1);
    add_corners(model, (struct spot){inset, 0}, (struct spot){size, size - inset});
    for (int64_t holes = dice_roll(dice, 1, MODEL_RINGS - 1); holes > 0; holes--) {
        part->rings++;
        if (dice_roll(dice, 0, 1)) {
            add_random_box(model, dice, size);
        } else {
            add_random_points(model, dice, 3, size);
        }
    }
}

static void add_random_part(struct model *model, struct dice *dice, unsigned kinds, int64_t size)
{
    enum model_kind kind;
    do {
        kind = (enum model_kind)dice_roll(dice, 0, MODEL_KINDS - 1);
    } while (!(kinds & MODEL_BIT(kind)));

    struct model_part *part = begin_part(model, kind);
    if (kind == MODEL_RECT) {
        add_random_box(model, dice, size);
    } else if (kind == MODEL_POLYGON) {
        add_random_rings(model, dice, part, size);
    } else if (kind == MODEL_POLYLINE) {
        add_random_points(model, dice, dice_roll(dice, 2, 5), size);
    } else {
        add_random_points(model, dice, kind == MODEL_POINT || kind == MODEL_CIRCLE ? 1 : 2, size);
    }
    if (MODEL_BIT(kind) & MODEL_ROUND) {
        part->radius = dice_roll(dice, 0, size / 2 + 1);
    }
}

void model_random(struct model *model, struct dice *dice, unsigned kinds, int64_t most_parts,
                  int64_t size)
{
    model->part_count = model->point_count = 0;
    for (int64_t parts = dice_roll(dice, 1, most_parts); parts > 0; parts--) {
        add_random_part(model, dice, kinds, size);
    }
}

void model_tiles(struct model *model, struct dice *dice, int64_t across)
{
    model->part_count = model->point_count = 0;
    for (int64_t i = 0; i < across * across; i++) {
        int64_t x = i % across * 2;
        int64_t y = i / across * 2;
        int64_t choice = dice_roll(dice, 0, 11);
        if (choice < 9 || i == 0) {
            begin_part(model, MODEL_RECT);
            add_corners(model, (struct spot){x, y}, (struct spot){x + 2, y + 2});
        } else if (choice == 9) {
            begin_part(model, MODEL_POLYGON);
            add_point(model, x, y + 2);
            add_point(model, x + 2, y + 2);
            add_point(model, x + 2 * dice_roll(dice, 0, 1), y);
        }
    }
}

void model_jagged(struct model *model, struct dice *dice, enum model_kind kind, int64_t count)
{
    model->part_count = model->point_count = 0;
    begin_part(model, kind);
    for (int64_t i = 0; i < count; i++) {
        bool outward = i < count / 2;
        int64_t x = (outward ? i : count - i) / 2 + dice_roll(dice, 0, 1);
        add_point(model, x, dice_roll(dice, 0, 3) + (outward ? 0 : 9));
    }
}

void model_move(struct model *model, struct spot by)
{
    for (size_t i = 0; i < model->point_count; i++) {
        model->points[i].x += by.x;
        model->points[i].y += by.y;
    }
}

static void print_points(FILE *out, const struct spot *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%c[%" PRId64 ",%" PRId64 "]", i ? ',' : '[', points[i].x, points[i].y);
    }
    fputc(']', out);
}

static void print_part(FILE *out, const struct model_part *part, const struct spot *points)
{
    static const char *const names[MODEL_KINDS] = {"point",   "line",   "polyline", "rect",
                                                   "polygon", "circle", "capsule"};
    fprintf(out, "{\"type\":\"%s\",", names[part->kind]);
    if (part->count == 1 || part->kind == MODEL_RECT) {
        fprintf(out, "\"x\":%" PRId64 ",\"y\":%" PRId64, points->x, points->y);
    } else {
        fputs("\"points\":", out);
        print_points(out, points, part->ring_sizes[0]);
    }
    if (part->kind == MODEL_RECT) {
        fprintf(out, ",\"w\":%" PRId64 ",\"h\":%" PRId64, points[2].x - points->x,
                points[2].y - points->y);
    }
    if (MODEL_BIT(part->kind) & MODEL_ROUND) {
        fprintf(out, ",\"r\":%" PRId64, part->radius);
    }
    for (size_t i = 1; i < part->rings; i++) {
        fputs(i == 1 ? ",\"holes\":[" : ",", out);
        points += part->ring_sizes[i - 1];
        print_points(out, points, part->ring_sizes[i]);
    }
    fputs(part->rings > 1 ? "]}" : "}", out);
}

char *model_json(const struct model *model)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out) {
        abort();
    }
    fputs(model->part_count > 1 ? "{\"type\":\"group\",\"shapes\":[" : "", out);
    for (size_t i = 0; i < model->part_count; i++) {
        fputs(i ? "," : "", out);
        print_part(out, &model->parts[i], model->points + model->parts[i].first);
    }
    fputs(model->part_count > 1 ? "]}" : "", out);
    fclose(out);
    return text;
}
