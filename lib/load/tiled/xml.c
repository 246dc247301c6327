#include "load/tiled/xml.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/git_hints.h"
#include "base/limits.h"
#include "base/text.h"

/* Where an element stands, as a bit. */
enum {
    IN_DOCUMENT = 1 << 0,
    IN_MAP = 1 << 1,
    IN_TEMPLATE = 1 << 2,
    IN_TILESET = 1 << 3,
    IN_TILE = 1 << 4,
    IN_GROUP = 1 << 5,
    IN_LAYER = 1 << 6,
    IN_DATA = 1 << 7,
    IN_CHUNK = 1 << 8,
    IN_OBJECTS = 1 << 9,
    IN_OBJECT = 1 << 10,
    IN_PROPERTIES = 1 << 11,
    IN_PROPERTY = 1 << 12,
    IN_IMAGE_LAYER = 1 << 13,
    IN_IGNORED = 1 << 14, /* within an element that is known, and whose children are not read */
    IN_UNKNOWN = 1 << 15, /* within one that has had its warning */

    HOLDS_LAYERS = IN_MAP | IN_GROUP,
    HOLDS_CELLS = IN_DATA | IN_CHUNK,
    HOLDS_GEOMETRY = HOLDS_LAYERS | HOLDS_CELLS | IN_LAYER | IN_OBJECTS | IN_OBJECT,
    HOLDS_PROPERTIES = (HOLDS_GEOMETRY & ~HOLDS_CELLS) | IN_TILE | IN_PROPERTY,
    NEAR_GEOMETRY = HOLDS_GEOMETRY | IN_TEMPLATE | IN_TILESET | IN_TILE | IN_IMAGE_LAYER,
};

/* What an element becomes in its parent's node. */
enum become {
    ROOT,
    ELEMENT, /* an object at the end of the array `key` */
    MEMBER,  /* an object under `key` */
    MERGED,  /* nothing of its own: its attributes and children are the parent's */
    FLAG,    /* `key` is true */
    POINTS,  /* `key` is its attribute "points" */
    IMAGE,   /* "image", "imagewidth" and "imageheight" */
    CELL,    /* one more number in the parent's text */
    NOTHING,
};

static const struct element_rule {
    const char *element;
    unsigned within;
    enum become become;
    const char *key;
    unsigned opens;   /* where its children stand; 0 stands for IN_IGNORED */
    const char *type; /* the "type" that it has in JSON */
} rules[] = {
    {"tile", HOLDS_CELLS, CELL, NULL, 0, NULL},
    {"object", IN_OBJECTS, ELEMENT, "objects", IN_OBJECT, NULL},
    {"properties", HOLDS_PROPERTIES, MERGED, NULL, IN_PROPERTIES, NULL},
    {"property", IN_PROPERTIES, ELEMENT, "properties", IN_PROPERTY, NULL},
    {"item", IN_PROPERTY, ELEMENT, "items", IN_PROPERTY, NULL},
    {"polygon", IN_OBJECT, POINTS, "polygon", 0, NULL},
    {"polyline", IN_OBJECT, POINTS, "polyline", 0, NULL},
    {"ellipse", IN_OBJECT, FLAG, "ellipse", 0, NULL},
    {"capsule", IN_OBJECT, FLAG, "capsule", 0, NULL},
    {"point", IN_OBJECT, FLAG, "point", 0, NULL},
    {"text", IN_OBJECT, MEMBER, "text", 0, NULL},
    {"map", IN_DOCUMENT, ROOT, NULL, IN_MAP, "map"},
    {"tileset", IN_DOCUMENT, ROOT, NULL, IN_TILESET, "tileset"},
    {"template", IN_DOCUMENT, ROOT, NULL, IN_TEMPLATE, "template"},
    {"tileset", IN_MAP, ELEMENT, "tilesets", IN_TILESET, NULL},
    {"tileset", IN_TEMPLATE, MEMBER, "tileset", IN_TILESET, NULL},
    {"object", IN_TEMPLATE, MEMBER, "object", IN_OBJECT, NULL},
    {"tile", IN_TILESET, ELEMENT, "tiles", IN_TILE, NULL},
    {"tileoffset", IN_TILESET, MEMBER, "tileoffset", 0, NULL},
    {"grid", IN_TILESET, MEMBER, "grid", 0, NULL},
    {"image", IN_TILESET | IN_TILE, IMAGE, NULL, 0, NULL},
    {"objectgroup", IN_TILE, MEMBER, "objectgroup", IN_OBJECTS, NULL},
    {"layer", HOLDS_LAYERS, ELEMENT, "layers", IN_LAYER, "tilelayer"},
    {"objectgroup", HOLDS_LAYERS, ELEMENT, "layers", IN_OBJECTS, "objectgroup"},
    {"imagelayer", HOLDS_LAYERS, ELEMENT, "layers", IN_IMAGE_LAYER, "imagelayer"},
    {"group", HOLDS_LAYERS, ELEMENT, "layers", IN_GROUP, "group"},
    {"data", IN_LAYER, MERGED, NULL, IN_DATA, NULL},
    {"chunk", IN_DATA, ELEMENT, "chunks", IN_CHUNK, NULL},
    {"editorsettings", IN_MAP | IN_TILESET, NOTHING, NULL, 0, NULL},
    {"properties", IN_TILESET | IN_IMAGE_LAYER, NOTHING, NULL, 0, NULL},
    {"image", IN_IMAGE_LAYER, NOTHING, NULL, 0, NULL},
    {"transformations", IN_TILESET, NOTHING, NULL, 0, NULL},
    {"terraintypes", IN_TILESET, NOTHING, NULL, 0, NULL},
    {"wangsets", IN_TILESET, NOTHING, NULL, 0, NULL},
    {"animation", IN_TILE, NOTHING, NULL, 0, NULL},
};

/* An element that is open. */
struct xml_frame {
    unsigned place;
    cJSON *node;
    size_t text_start;
    size_t text_line; /* 0 until it has text */
};

struct xml_builder {
    XML_Parser parser;
    struct json *doc;
    struct import *import;
    const char *source; /* as Expat was given it */
    size_t lines_before;
    size_t line; /* of the element being opened */
    bool has_doctype, failed;
    char_array text; /* of the open elements, innermost last */
    struct xml_frame frames[MAX_NESTING + 1];
    size_t depth;
    struct collide_error *err;
};

static size_t current_line(const struct xml_builder *builder)
{
    return builder->lines_before + XML_GetCurrentLineNumber(builder->parser);
}

/* Ends the parse with the message that is set. Expat may still call a handler or two. */
static void stop(struct xml_builder *builder)
{
    builder->failed = true;
    error_at(builder->err, builder->doc->name, current_line(builder));
    XML_StopParser(builder->parser, XML_FALSE);
}

static cJSON *add_node(struct xml_builder *builder, cJSON *parent, int type, const char *key)
{
    return json_insert(parent, JSON_LAST, key, json_new(builder->doc->arena, type, builder->line));
}

/* Adds nothing for NULL. */
static bool add_string(struct xml_builder *builder, cJSON *parent, const char *key,
                       const char *text)
{
    struct arena *arena = builder->doc->arena;
    return !text || json_insert(parent, JSON_LAST, key,
                                json_new_string(arena, text, strlen(text), builder->line));
}

/* Arrays stand before all other members, so that finding one never walks the attributes. */
static cJSON *array_in(struct xml_builder *builder, cJSON *parent, const char *key)
{
    for (cJSON *member = parent->child; member && member->type == cJSON_Array;
         member = member->next) {
        if (strcmp(member->string, key) == 0) {
            return member;
        }
    }
    cJSON *array = json_new(builder->doc->arena, cJSON_Array, builder->line);
    return json_insert(parent, JSON_FIRST, key, array);
}

static const char *attribute(const char **attributes, const char *name, const char *otherwise)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return otherwise;
}

static bool add_attributes(struct xml_builder *builder, cJSON *node,
                           const struct element_rule *rule, const char **attributes)
{
    if (!node || !add_string(builder, node, "type", rule->type)) {
        return false;
    }
    for (; *attributes; attributes += 2) {
        bool taken = rule->type && strcmp(attributes[0], "type") == 0;
        bool yields_to_content =
            rule->opens == IN_PROPERTY && !*attributes[1] && strcmp(attributes[0], "value") == 0;
        if (taken || yields_to_content) {
            continue;
        }
        const char *key = arena_strdup(builder->doc->arena, attributes[0]);
        if (!key || !add_string(builder, node, key, attributes[1])) {
            return false;
        }
    }
    return true;
}

static bool gather(struct xml_builder *builder, struct xml_frame *frame, const char *text,
                   size_t length)
{
    if (!ARRAY_ROOM(&builder->text, length + 1)) {
        return false;
    }
    if (!frame->text_line) {
        frame->text_line = current_line(builder);
    }
    memcpy(builder->text.items + builder->text.count, text, length);
    builder->text.count += length;
    return true;
}

/* Adds the list of children that JSON has even when it is empty. */
static bool add_list(struct xml_builder *builder, cJSON *node, unsigned place)
{
    if (place & HOLDS_LAYERS) {
        return array_in(builder, node, "layers") != NULL;
    }
    return !(place & (IN_OBJECTS | IN_DATA)) ||
           array_in(builder, node, place == IN_DATA ? "chunks" : "objects");
}

/* Fails only when memory runs out. */
static bool apply(struct xml_builder *builder, const struct element_rule *rule,
                  struct xml_frame *parent, const char **attributes, cJSON **made)
{
    cJSON *node = parent->node;
    switch (rule->become) {
    case ROOT:
        node = json_new(builder->doc->arena, cJSON_Object, builder->line);
        builder->doc->root = node;
        node = add_node(builder, node, cJSON_True, TMX_MARK) ? node : NULL;
        break;
    case ELEMENT:
        node = add_node(builder, array_in(builder, node, rule->key), cJSON_Object, NULL);
        break;
    case MEMBER:
        node = add_node(builder, node, cJSON_Object, rule->key);
        break;
    case MERGED:
        break;
    case FLAG:
        return add_node(builder, node, cJSON_True, rule->key) != NULL;
    case POINTS:
        return add_string(builder, node, rule->key, attribute(attributes, "points", NULL));
    case IMAGE:
        return add_string(builder, node, "image", attribute(attributes, "source", "")) &&
               add_string(builder, node, "imagewidth", attribute(attributes, "width", NULL)) &&
               add_string(builder, node, "imageheight", attribute(attributes, "height", NULL));
    case CELL: {
        const char *gid = attribute(attributes, "gid", "0");
        return gather(builder, parent, gid, strlen(gid)) && gather(builder, parent, ",", 1);
    }
    case NOTHING:
        return true;
    }
    *made = node;
    return add_attributes(builder, node, rule, attributes) && add_list(builder, node, rule->opens);
}

/* No less than the element adds to the tree, apart from its text. */
static size_t element_bytes(const struct element_rule *rule, const char **attributes)
{
    if (rule->become == CELL || rule->become == NOTHING) {
        return 0;
    }
    size_t bytes = (rule->type ? 4 : 2) * sizeof(cJSON);
    for (; *attributes; attributes += 2) {
        bytes += sizeof(cJSON) + import_rounded(strlen(attributes[0]) + 1) +
                 import_rounded(strlen(attributes[1]) + 1);
    }
    return bytes;
}

static bool refuse_entity(const char *name, size_t length, struct collide_error *err)
{
    return error_set(err, "the XML entity '%.*s' is refused; write its text out",
                     length < 80 ? (int)length : 80, name);
}

/* Expat drops an unknown entity from an attribute without a word if a DTD might declare it. */
static bool check_references(const struct xml_builder *builder)
{
    static const char *const known[] = {"#", "amp;", "lt;", "gt;", "quot;", "apos;"};
    const char *at = builder->source + XML_GetCurrentByteIndex(builder->parser);
    const char *end = at + XML_GetCurrentByteCount(builder->parser);
    while ((at = memchr(at, '&', (size_t)(end - at)))) {
        at++;
        size_t i = 0;
        while (i < COUNT_OF(known) && !text_starts_with(at, known[i])) {
            i++;
        }
        if (i == COUNT_OF(known)) {
            return refuse_entity(at, strcspn(at, ";"), builder->err);
        }
    }
    return true;
}

static bool pass_over(struct xml_builder *builder, unsigned place, struct xml_frame *frame,
                      const char *element)
{
    static const char *const geometry[] = {"layer", "objectgroup", "group",   "object",
                                           "chunk", "polygon",     "polyline"};
    if (place == IN_DOCUMENT) {
        return error_set(builder->err, "is XML, but not from Tiled: its root is <%.80s>", element);
    }
    bool warns = place != IN_UNKNOWN &&
                 ((place & NEAR_GEOMETRY) || text_find(element, geometry, COUNT_OF(geometry)) >= 0);
    frame->place = warns || place == IN_UNKNOWN ? IN_UNKNOWN : IN_IGNORED;
    if (!warns) {
        return true;
    }
    char what[160];
    snprintf(what, sizeof what, "<%.*s> has no meaning here, and is not read",
             text_excerpt(element, 80), element);
    return import_warn_unread(builder->import, builder->doc->name, builder->line, what,
                              builder->err);
}

static bool open_element(struct xml_builder *builder, const char *element, const char **attributes)
{
    if (builder->depth == MAX_NESTING) {
        return error_set(builder->err, "elements are nested deeper than the limit of %d",
                         MAX_NESTING);
    }
    if (builder->has_doctype && !check_references(builder)) {
        return false;
    }
    builder->line = current_line(builder);
    struct xml_frame *parent = &builder->frames[builder->depth];
    struct xml_frame *frame = &builder->frames[++builder->depth];
    *frame = (struct xml_frame){0};
    for (const struct element_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if ((rule->within & parent->place) && strcmp(rule->element, element) == 0) {
            if (rule->become == POINTS && !attribute(attributes, "points", NULL)) {
                return error_set(builder->err, "<%s> lacks 'points'", element);
            }
            if (!import_spend(builder->import, element_bytes(rule, attributes), builder->err)) {
                return false;
            }
            frame->place = rule->opens ? rule->opens : IN_IGNORED;
            bool ok = apply(builder, rule, parent, attributes, &frame->node);
            frame->text_start = builder->text.count;
            return ok || error_memory(builder->err);
        }
    }
    return pass_over(builder, parent->place, frame, element);
}

/* Gives a property its "value", and a layer or chunk its "data". */
static bool keep_text(struct xml_builder *builder, const struct xml_frame *frame)
{
    const char *text = builder->text.items + frame->text_start;
    builder->text.items[builder->text.count] = '\0';
    builder->text.count = frame->text_start;
    builder->line = frame->text_line;
    const char *key = frame->place == IN_PROPERTY ? "value" : "data";
    if (!*skip_spaces(text) || (frame->place == IN_PROPERTY && json_get(frame->node, key))) {
        return true;
    }
    return import_spend(builder->import, 2 * sizeof(cJSON) + strlen(text), builder->err) &&
           (add_string(builder, frame->node, key, text) || error_memory(builder->err));
}

static void on_start(void *context, const char *element, const char **attributes)
{
    struct xml_builder *builder = context;
    if (!builder->failed && !open_element(builder, element, attributes)) {
        stop(builder);
    }
}

static void on_end(void *context, const char *element)
{
    struct xml_builder *builder = context;
    (void)element;
    if (builder->failed) {
        return;
    }
    const struct xml_frame *frame = &builder->frames[builder->depth--];
    if (frame->text_line && !keep_text(builder, frame)) {
        stop(builder);
    }
}

static void on_text(void *context, const char *text, int length)
{
    struct xml_builder *builder = context;
    struct xml_frame *frame = &builder->frames[builder->depth];
    if (!builder->failed && (frame->place & (HOLDS_CELLS | IN_PROPERTY)) &&
        !gather(builder, frame, text, (size_t)length)) {
        error_memory(builder->err);
        stop(builder);
    }
}

static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset)
{
    struct xml_builder *builder = context;
    (void)name, (void)system, (void)public;
    builder->has_doctype = true;
    /* Both entities and default attributes can make much of little, and Tiled writes neither. */
    if (has_subset) {
        error_set(builder->err,
                  "a DOCTYPE with its own declarations, such as an XML entity, is refused");
        stop(builder);
    }
}

static void on_unknown_entity(void *context, const char *name, int is_parameter)
{
    struct xml_builder *builder = context;
    (void)is_parameter;
    if (!builder->failed) {
        refuse_entity(name, strlen(name), builder->err);
        stop(builder);
    }
}

/* The text is no longer UTF-16 if it ever was, whatever it declares. Gives NULL to trust it. */
static const char *true_encoding(const char *source)
{
    const char *end = text_starts_with(source, "<?xml") ? strchr(source, '>') : NULL;
    for (const char *at = source; end && at < end; at++) {
        if (strncasecmp(at, "utf-16", 6) == 0 || strncasecmp(at, "utf8", 4) == 0) {
            return "UTF-8";
        }
    }
    return NULL;
}

static bool explain(const struct xml_builder *builder, struct text text)
{
    struct collide_error *err = builder->err;
    enum XML_Error code = XML_GetErrorCode(builder->parser);
    XML_Index offset = XML_GetCurrentByteIndex(builder->parser);
    uint32_t character = 0;
    if (offset >= 0 && (size_t)offset < strlen(builder->source)) {
        utf8_next(builder->source + offset, &character);
    }
    if (code == XML_ERROR_NO_MEMORY) {
        error_memory(err);
    } else if (git_find_conflict_marker(builder->doc->name, text.bytes, 1, err)) {
        return false;
    } else if (code == XML_ERROR_INVALID_TOKEN && character == UTF8_INVALID) {
        error_set(err, "is not valid UTF-8; save it as UTF-8");
    } else if (code == XML_ERROR_UNKNOWN_ENCODING) {
        error_set(err, "declares an encoding that cannot be read; save it as UTF-8");
    } else if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN) {
        error_set(err, "the XML ends too soon; is the file cut short?");
    } else {
        error_set(err, "bad XML: %s", XML_ErrorString(code));
    }
    return error_at(err, builder->doc->name, current_line(builder));
}

/* Expat copies what it is given, so a big file goes in a piece at a time. */
static bool parse_in_pieces(XML_Parser parser, const char *text, size_t length)
{
    for (size_t done = 0, piece; done < length; done += piece) {
        piece = min_size(length - done, 32 * MIB);
        if (XML_Parse(parser, text + done, (int)piece, done + piece == length) != XML_STATUS_OK) {
            return false;
        }
    }
    return true;
}

bool tmx_parse(struct json *doc, struct arena *arena, const char *name, struct text text,
               struct import *import, struct collide_error *err)
{
    *doc = (struct json){.name = name, .first_line = 1, .has_lines = true, .arena = arena};

    /* XML allows nothing before its declaration, but a blank line there does no harm. */
    const char *source = skip_spaces(text.bytes);
    size_t skipped = (size_t)(source - text.bytes);
    struct xml_builder builder = {
        .parser = XML_ParserCreate(true_encoding(source)),
        .doc = doc,
        .import = import,
        .source = source,
        .lines_before = text_line_of(text.bytes, skipped) - 1,
        .frames = {{.place = IN_DOCUMENT}},
        .err = err,
    };
    if (!builder.parser) {
        error_memory(err);
        return error_at(err, name, 0);
    }
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    XML_SetSkippedEntityHandler(builder.parser, on_unknown_entity);
    bool parsed = parse_in_pieces(builder.parser, source, text.length - skipped);
    bool ok = !builder.failed && (parsed || explain(&builder, text));
    XML_ParserFree(builder.parser);
    free(builder.text.items);
    return ok;
}
