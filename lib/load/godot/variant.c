/* A recursive-descent parser, in O(n). Its depth is bounded by MAX_NESTING. */
#include "load/godot/variant.h"

#include <string.h>

#include "format/base64.h"
#include "format/number.h"
#include "format/syntax_error.h"

static bool scan_value(struct variant_scanner *scanner, int depth, struct variant *out);

char variant_peek(struct variant_scanner *scanner)
{
    for (;;) {
        scanner->at = skip_spaces_counting(scanner->at, &scanner->line);
        if (*scanner->at != ';') {
            return *scanner->at;
        }
        scanner->at += strcspn(scanner->at, "\n");
    }
}

static bool take(struct variant_scanner *scanner, char wanted)
{
    bool found = variant_peek(scanner) == wanted;
    scanner->at += found;
    return found;
}

bool variant_expect(struct variant_scanner *scanner, char wanted)
{
    const char quoted[] = {'\'', wanted, '\'', '\0'};
    return take(scanner, wanted) || syntax_expected(quoted, scanner->at, scanner->err);
}

static void *allocate(struct variant_scanner *scanner, size_t size)
{
    if (!import_spend(scanner->import, import_rounded(size + 1), scanner->err)) {
        return NULL;
    }
    void *memory = arena_alloc(scanner->arena, size + 1);
    if (!memory) {
        error_memory(scanner->err);
    }
    return memory;
}

const char *variant_take_text(struct variant_scanner *scanner, size_t length)
{
    char *copy = allocate(scanner, length);
    if (copy) {
        memcpy(copy, scanner->at, length);
        copy[length] = '\0';
        scanner->at += length;
    }
    return copy;
}

static char *put_utf8(char *to, uint32_t code)
{
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        code = 0xFFFD;
    }
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(leads[more] | code >> (6 * more));
    while (more-- > 0) {
        *to++ = (char)(0x80 | (code >> (6 * more) & 0x3F));
    }
    return to;
}

/* Reads what follows a backslash, if that is u and 4 hex digits, or U and 6. */
static bool scan_code(const char **at, uint32_t *code)
{
    size_t digits = **at == 'u' ? 4 : 6;
    char hex[7] = {0};
    memcpy(hex, *at + 1, strnlen(*at + 1, digits));
    if (strspn(hex, "0123456789abcdefABCDEF") != digits) {
        return false;
    }
    *code = (uint32_t)strtoul(hex, NULL, 16);
    *at += 1 + digits;
    return true;
}

/* Reads what follows a backslash. Gives the end of what it wrote, or NULL. */
static char *unescape(struct variant_scanner *scanner, char *to)
{
    static const char letters[] = "btnfr";
    if (*scanner->at != 'u' && *scanner->at != 'U') {
        const char *known = strchr(letters, *scanner->at);
        scanner->line += *scanner->at == '\n';
        *to = *(known ? &"\b\t\n\f\r"[known - letters] : scanner->at);
        scanner->at++;
        return to + 1;
    }
    uint32_t code;
    if (!scan_code(&scanner->at, &code)) {
        syntax_expected("hex digits", scanner->at + 1, scanner->err);
        return NULL;
    }
    const char *next = scanner->at + 1;
    uint32_t low;
    if (code >> 10 == 0x36 && text_starts_with(scanner->at, "\\u") && scan_code(&next, &low) &&
        low >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF)); /* a UTF-16 surrogate pair */
        scanner->at = next;
    }
    return put_utf8(to, code);
}

static bool scan_string(struct variant_scanner *scanner, struct variant *out)
{
    const char *end = ++scanner->at;
    while (*end && *end != '"') {
        end += *end == '\\' && end[1] ? 2 : 1;
    }
    if (!*end) {
        return error_set(scanner->err, "a string begins here and never ends");
    }
    char *to = allocate(scanner, (size_t)(end - scanner->at));
    *out = (struct variant){.type = VARIANT_STRING, .text = to};
    while (to && scanner->at < end) {
        char next = *scanner->at++;
        if (next == '\\') {
            to = unescape(scanner, to);
        } else {
            scanner->line += next == '\n';
            *to++ = next;
        }
    }
    if (!to) {
        return false;
    }
    *to = '\0';
    scanner->at++;
    return true;
}

static bool take_word(struct variant_scanner *scanner, const char *word)
{
    size_t length = strlen(word);
    bool found = strncmp(scanner->at, word, length) == 0 && !is_digit(scanner->at[length]) &&
                 !identifier_length(scanner->at + length);
    scanner->at += found ? length : 0;
    return found;
}

static bool take_number(struct variant_scanner *scanner, double *out)
{
    variant_peek(scanner);
    if (number_scan(&scanner->at, out)) {
        return true;
    }
    if (take_word(scanner, "inf")) {
        *out = INFINITY;
    } else if (take_word(scanner, "-inf") || take_word(scanner, "inf_neg")) {
        *out = -INFINITY;
    } else if (take_word(scanner, "nan") || take_word(scanner, "-nan")) {
        *out = NAN;
    } else {
        return false;
    }
    return true;
}

static bool fail_in_list(struct variant_scanner *scanner, char closer)
{
    const char wanted[] = {'\'', ',', '\'', ' ', 'o', 'r', ' ', '\'', closer, '\'', '\0'};
    return syntax_expected(wanted, scanner->at, scanner->err);
}

/* Reads items up to the closer. In a dictionary, and in the arguments of Object(), a colon parts a
 * key from its value. */
static bool scan_items(struct variant_scanner *scanner, int depth, char closer, struct variant *out)
{
    size_t first = scanner->stack.count;
    while (!take(scanner, closer)) {
        struct variant item;
        if (!scan_value(scanner, depth + 1, &item) ||
            !import_spend(scanner->import, 2 * sizeof item, scanner->err)) {
            return false;
        }
        if (!ARRAY_PUSH(&scanner->stack, item)) {
            return error_memory(scanner->err);
        }
        if (closer == '}' && (scanner->stack.count - first) % 2) {
            if (!variant_expect(scanner, ':')) {
                return false;
            }
            if (variant_peek(scanner) == closer) {
                return syntax_expected("a value", scanner->at, scanner->err);
            }
        } else if (!take(scanner, ',') && !(closer == ')' && take(scanner, ':')) &&
                   variant_peek(scanner) != closer) {
            return fail_in_list(scanner, closer);
        }
    }
    size_t count = scanner->stack.count - first;
    struct variant *items = allocate(scanner, count * sizeof *items);
    if (items && count) {
        memcpy(items, scanner->stack.items + first, count * sizeof *items);
    }
    scanner->stack.count = first;
    out->items = items;
    out->count = (uint32_t)count;
    return items != NULL;
}

/* How many numbers there can be before the bracket that closes a constructor. */
static size_t count_numbers(struct variant_scanner scanner)
{
    size_t count = 1;
    for (char next; (next = variant_peek(&scanner)) && next != ')'; scanner.at++) {
        count += next == ',';
    }
    return count;
}

/* Reads the arguments of a constructor that takes numbers, into the form that out->type has. */
static bool scan_numbers(struct variant_scanner *scanner, struct variant *out)
{
    size_t size = out->type == VARIANT_NUMBERS ? sizeof(double) : 1;
    size = out->type == VARIANT_INTEGERS ? 4 : size;
    unsigned char *bytes = allocate(scanner, count_numbers(*scanner) * size);
    if (!bytes) {
        return false;
    }
    size_t count = 0;
    for (; !take(scanner, ')'); count++) {
        double number;
        if (!take_number(scanner, &number)) {
            return syntax_expected("a number", scanner->at, scanner->err);
        }
        if (out->type == VARIANT_NUMBERS) {
            memcpy(bytes + count * size, &number, size);
        } else if (number >= INT32_MIN && number <= UINT32_MAX) {
            for (size_t i = 0; i < size; i++) {
                bytes[count * size + i] = (unsigned char)((uint64_t)(int64_t)number >> (8 * i));
            }
        } else {
            return error_set(scanner->err, "%g is out of range for a %s", number, out->text);
        }
        if (!take(scanner, ',') && variant_peek(scanner) != ')') {
            return fail_in_list(scanner, ')');
        }
    }
    if (out->type == VARIANT_NUMBERS) {
        out->numbers = (const void *)bytes;
        out->count = (uint32_t)count;
    } else {
        out->bytes = bytes;
        out->count = (uint32_t)(count * size);
    }
    return true;
}

static bool scan_base64(struct variant_scanner *scanner, struct variant *out)
{
    const char *text = scanner->at + 1;
    size_t length = strcspn(text, "\"");
    unsigned char *bytes = allocate(scanner, base64_room(length));
    size_t size = 0;
    if (!bytes || !base64_decode(text, '"', bytes, &size, scanner->err)) {
        return false;
    }
    scanner->line += (uint32_t)text_line_of(text, length) - 1;
    scanner->at = text + length + 1;
    out->bytes = bytes;
    out->count = (uint32_t)size;
    return variant_expect(scanner, ')');
}

static bool scan_reference(struct variant_scanner *scanner, int depth, struct variant *out)
{
    struct variant id;
    if (!scan_value(scanner, depth + 1, &id)) {
        return false;
    }
    out->text = variant_as_id(&id, scanner->arena);
    if (!out->text) {
        return scanner->arena->failed ? error_memory(scanner->err)
                                      : error_set(scanner->err, "expected the id of a resource");
    }
    return variant_expect(scanner, ')');
}

/* Reads what follows the opening bracket of the constructor that out->text names. */
static bool scan_arguments(struct variant_scanner *scanner, int depth, struct variant *out)
{
    const char *name = out->text;
    if (text_equal(name, "ExtResource") || text_equal(name, "SubResource")) {
        out->type = name[0] == 'E' ? VARIANT_EXTERNAL : VARIANT_INTERNAL;
        return scan_reference(scanner, depth, out);
    }
    if (text_ends_with(name, "ByteArray")) {
        out->type = VARIANT_BYTES;
        return variant_peek(scanner) == '"' ? scan_base64(scanner, out)
                                            : scan_numbers(scanner, out);
    }
    if (text_ends_with(name, "Int32Array") || text_ends_with(name, "IntArray")) {
        out->type = VARIANT_INTEGERS;
        return scan_numbers(scanner, out);
    }
    struct variant_scanner ahead = *scanner;
    double first;
    if (take_number(&ahead, &first) || variant_peek(&ahead) == ')') {
        out->type = VARIANT_NUMBERS;
        return scan_numbers(scanner, out);
    }
    if (!scan_items(scanner, depth, ')', out)) {
        return false;
    }
    if (out->count == 1 && (text_equal(name, "Array") || text_equal(name, "Dictionary"))) {
        *out = out->items[0];
    }
    return true;
}

/* A bare word, which names a type, is a call without arguments. */
static bool scan_call(struct variant_scanner *scanner, int depth, struct variant *out)
{
    size_t length = identifier_length(scanner->at);
    if (length == 0) {
        return syntax_expected("a value", scanner->at, scanner->err);
    }
    const char *word = scanner->at;
    *out = (struct variant){.type = VARIANT_CALL, .text = variant_take_text(scanner, length)};
    if (!out->text) {
        return false;
    }
    if (*scanner->at == '[') {
        struct variant element_types;
        scanner->at++;
        if (!scan_items(scanner, depth, ']', &element_types)) {
            return false;
        }
    }
    uint32_t line = scanner->line;
    if (take(scanner, '(')) {
        return scan_arguments(scanner, depth, out);
    }
    scanner->line = depth ? scanner->line : line;
    return depth > 0 || syntax_expected("a value", word, scanner->err);
}

static bool scan_value(struct variant_scanner *scanner, int depth, struct variant *out)
{
    if (depth > MAX_NESTING) {
        return error_set(scanner->err, "values are nested more than %d deep", MAX_NESTING);
    }
    char first = variant_peek(scanner);
    /* These mark a string as a name, or as the path of a node. */
    if (first && strchr("&^@", first) && scanner->at[1] == '"') {
        first = *++scanner->at;
    }
    *out = (struct variant){.type = VARIANT_NULL};
    if (first == '"') {
        return scan_string(scanner, out);
    }
    if (first == '[' || first == '{') {
        out->type = first == '[' ? VARIANT_ARRAY : VARIANT_DICTIONARY;
        scanner->at++;
        return scan_items(scanner, depth, first == '[' ? ']' : '}', out);
    }
    if (first == '#') { /* a colour */
        out->type = VARIANT_STRING;
        size_t digits = strspn(scanner->at + 1, "0123456789abcdefABCDEF");
        out->text = variant_take_text(scanner, 1 + digits);
        return out->text != NULL;
    }
    if (take_number(scanner, &out->number)) {
        out->type = VARIANT_NUMBER;
        return true;
    }
    if (take_word(scanner, "true") || take_word(scanner, "false")) {
        *out = (struct variant){.type = VARIANT_BOOL, .number = first == 't'};
        return true;
    }
    return take_word(scanner, "null") || take_word(scanner, "nil") ||
           scan_call(scanner, depth, out);
}

bool variant_scan(struct variant_scanner *scanner, struct variant *out)
{
    return scan_value(scanner, 0, out);
}

const char *variant_as_id(const struct variant *value, struct arena *arena)
{
    if (value->type == VARIANT_NUMBER) {
        return arena_printf(arena, "%.15g", value->number);
    }
    return value->type == VARIANT_STRING ? value->text : NULL;
}

const struct variant *variant_member(const struct variant *dictionary, const char *key)
{
    const struct variant *found = NULL;
    for (size_t i = 0; dictionary->type == VARIANT_DICTIONARY && i < dictionary->count; i += 2) {
        const struct variant *item = &dictionary->items[i];
        if (item->type == VARIANT_STRING && text_equal(item->text, key)) {
            found = item + 1;
        }
    }
    return found;
}
