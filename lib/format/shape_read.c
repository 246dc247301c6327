/* Tells the syntaxes apart, and reads literals and bare numbers. */
#include "format/shape_private.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "format/number.h"
#include "format/syntax_error.h"

static const char *skip_letters(const char *text)
{
    while (is_letter(*text)) {
        text++;
    }
    return text;
}

/* Like "a.json", or "a.tmx#layer=Walls". */
static bool has_extension(const char *text)
{
    for (const char *dot = text; (dot = strchr(dot, '.')); dot++) {
        const char *end = skip_letters(dot + 1);
        if (end - dot > 2 && (*end == '\0' || *end == '#')) {
            return true;
        }
    }
    return false;
}

static bool starts_as_number(const char *text)
{
    text += *text == '-' || *text == '+';
    if (strncasecmp(text, "nan", 3) == 0 || strncasecmp(text, "inf", 3) == 0) {
        return *skip_letters(text) == ',' || *skip_letters(text) == ' ';
    }
    return is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]));
}

enum shape_syntax shape_syntax_of(const char *text)
{
    text = skip_spaces(text);
    if (*text == '{' || *text == '"') {
        return SYNTAX_JSON;
    }
    if (*text == '[') {
        char first = *skip_spaces(text + 1); /* "[old] cave.tmx" is a file */
        return first == '{' || first == '"' || !has_extension(text) ? SYNTAX_JSON : SYNTAX_PATH;
    }
    if (has_extension(text) || strchr(text, '/')) {
        return SYNTAX_PATH;
    }
    if (starts_as_number(text)) {
        bool numeric = !text[strspn(text, "0123456789.+-eE")];
        return numeric || strpbrk(text, ",; \t\n") ? SYNTAX_NUMBERS : SYNTAX_PATH;
    }
    const char *after = skip_letters(text);
    if (after == text) {
        return SYNTAX_PATH;
    }
    if (*after == ':') {
        return SYNTAX_LITERAL;
    }
    const char *second = skip_spaces(after);
    const char *third = skip_spaces(skip_letters(second));
    bool wkt = *third == '(' || strncasecmp(second, "EMPTY", 5) == 0 ||
               strncasecmp(third, "EMPTY", 5) == 0 || strncasecmp(text, "SRID=", 5) == 0;
    return wkt ? SYNTAX_WKT : SYNTAX_PATH;
}

const struct collide_shape *numbers_shape(struct shape_reader *reader, enum shape_type type)
{
    static const struct {
        size_t numbers, points;
        const char *names;
    } forms[SHAPE_TYPE_COUNT] = {
        [SHAPE_POINT] = {2, 1, "x,y"},
        [SHAPE_LINE] = {4, 2, "x1,y1,x2,y2"},
        [SHAPE_RECT] = {4, 2, "x,y,w,h"},
        [SHAPE_CIRCLE] = {3, 1, "x,y,r"},
        [SHAPE_CAPSULE] = {5, 2, "x1,y1,x2,y2,r"},
        [SHAPE_ELLIPSE] = {4, 1, "x,y,rx,ry"},
    };
    struct collide_error *err = reader->err;
    double *numbers = reader->numbers.items;
    size_t count = reader->numbers.count;
    struct figure figure = {.type = type, .xy = numbers, .count = forms[type].points};
    struct affine map = affine_move(0, 0);
    if (type == SHAPE_GROUP) {
        error_set(err, "a group cannot be written as numbers; use JSON or WKT");
        return NULL;
    }
    if (forms[type].numbers ? count != forms[type].numbers : count % 2) {
        error_set(err, "expected %s for %s %s, found %zu number%s",
                  forms[type].numbers ? forms[type].names : "x,y of each point",
                  type == SHAPE_ELLIPSE ? "an" : "a", shape_type_names[type], count, plural(count));
        return NULL;
    }
    if (!forms[type].numbers) {
        figure.count = count / 2;
        reader->rings.count = 0;
        if (!reader_end_ring(reader, type, figure.count)) {
            return NULL;
        }
    } else if (type == SHAPE_RECT) {
        if (numbers[2] < 0 || numbers[3] < 0) {
            error_set(err, "the %s is negative", numbers[2] < 0 ? "width" : "height");
            return NULL;
        }
        map = affine_move(numbers[0], numbers[1]);
        numbers[0] = numbers[1] = 0;
    } else if (count > 2 * figure.count) {
        figure.rx = numbers[2 * figure.count];
        figure.ry = numbers[count - 1];
    }
    return reader_place(reader, &figure, RING_CLOSES_ITSELF, map);
}

const struct collide_shape *listed_shape(struct shape_reader *reader, enum shape_type type,
                                         const double *numbers, size_t count,
                                         struct collide_error *err)
{
    reader->err = err;
    reader->numbers.count = 0;
    if (!ARRAY_ROOM(&reader->numbers, count)) {
        error_memory(err);
        return NULL;
    }
    memcpy(reader->numbers.items, numbers, count * sizeof *numbers);
    reader->numbers.count = count;
    return numbers_shape(reader, type);
}

static bool scan_numbers(struct shape_reader *reader, const char *text, struct collide_error *err)
{
    reader->numbers.count = 0;
    for (text = skip_spaces(text); *text;) {
        const char *end = text;
        double number;
        if (!number_scan(&end, &number) || (*end && *end != ',' && !is_space(*end))) {
            return syntax_expected("a number", text, err);
        }
        if (!ARRAY_PUSH(&reader->numbers, number)) {
            return error_memory(err);
        }
        if (!reader_check_vertices(reader, reader->numbers.count / 2)) {
            return false;
        }
        text = skip_spaces(end);
        if (*text == ',' && !*(text = skip_spaces(text + 1))) {
            return syntax_expected("a number after the last comma", text, err);
        }
    }
    return true;
}

/* Reads a text that is just `count` numbers on the grid, with bare commas between them. */
static inline bool scan_exact_numbers(const char *text, int64_t *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!number_scan_exact(&text, &steps[i]) || *text++ != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
    }
    return true;
}

/* Streams are mostly points and rects that need no rounding, and those go straight to steps. Gives
 * NULL for any other, or when memory runs out. */
static const struct collide_shape *plain_literal(struct arena *arena, enum shape_type type,
                                                 const char *numbers)
{
    int64_t n[4];
    if (type == SHAPE_POINT && scan_exact_numbers(numbers, n, 2)) {
        return shape_point(arena, (vec2){n[0], n[1]});
    }
    if (type != SHAPE_RECT || !scan_exact_numbers(numbers, n, 4)) {
        return NULL;
    }
    box2 box = {{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
    bool valid = !box_is_empty(box) && max64(box.max.x, box.max.y) <= FIXED_MAX;
    return valid ? shape_rect(arena, box) : NULL;
}

static const struct collide_shape *literal_shape(struct shape_reader *reader, enum shape_type type,
                                                 const char *numbers)
{
    const struct collide_shape *plain = plain_literal(reader->arena, type, numbers);
    if (plain) {
        return plain;
    }
    return scan_numbers(reader, numbers, reader->err) ? numbers_shape(reader, type) : NULL;
}

const struct collide_shape *text_shape(struct shape_reader *reader, const char *text,
                                       struct collide_error *err)
{
    reader->err = err;
    text = skip_spaces(text);
    const char *after = skip_letters(text);
    enum shape_type type = reader->hint;
    if (after != text && *after == ':') {
        bool ok = shape_type_parse(text, (size_t)(after - text), &type, err);
        return ok ? literal_shape(reader, type, after + 1) : NULL;
    }
    if (after != text && *after != ',') {
        return wkt_shape(reader, text);
    }
    if (!starts_as_number(text)) {
        syntax_expected("a shape", text, err);
        return NULL;
    }
    if (!reader->has_hint) {
        error_set(err, "bare numbers do not say which shape is meant; begin with a type, as in "
                       "rect:0,0,4,4");
        return NULL;
    }
    return scan_numbers(reader, text, err) ? numbers_shape(reader, type) : NULL;
}
