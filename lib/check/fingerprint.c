/* Findings that hash alike are numbered by sorting them. A counting filter with one hash function
 * keeps all but about an eighth of the others out of that sort. */
#include "check/fingerprint.h"

#include <string.h>
#include <unistd.h>

#include "base/fnv.h"
#include "base/hash_table.h"
#include "base/path.h"

enum {
    BUCKETS_PER_FINDING = 8
};

/* A finding that may share its hash with another. */
struct possible_repeat {
    uint64_t hash;
    size_t map;
    struct finding *finding;
};

struct fingerprinter {
    struct arena arena;
    struct hash_table files; /* from a path as it was spelt to its name in a fingerprint */
    ARRAY(uint64_t) item_hashes;
    unsigned char *buckets; /* how many hashes fall into each: 0, 1, or 2 for more */
    size_t bucket_count;
    ARRAY(struct possible_repeat) repeats;
};

/* The folder is the first `length` bytes of the path, and ends in a slash. */
static bool is_project_top(struct arena *arena, const char *path, size_t length)
{
    static const char *const marks[] = {".collide.json", ".git"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *mark = arena_printf(arena, "%.*s%s", (int)length, path, marks[i]);
        if (mark && access(mark, F_OK) == 0) {
            return true;
        }
    }
    return false;
}

/* Depends on nothing but where the file lies, so that a developer and a CI job agree. */
static const char *path_in_project(struct arena *arena, const char *path, struct collide_error *err)
{
    if (access(path, F_OK) != 0) { /* as for standard input */
        return path_base(path);
    }
    const char *folder = path_real_folder(arena, path, err);
    if (!folder) {
        return NULL;
    }
    for (size_t length = strlen(folder); length > 0; length--) {
        if (folder[length - 1] == '/' && is_project_top(arena, folder, length)) {
            const char *inside = arena_printf(arena, "%s%s", folder + length, path_base(path));
            if (!inside) {
                error_memory(err);
            }
            return inside;
        }
    }
    return path_base(path);
}

static const char *name_file(struct fingerprinter *self, const char *path,
                             struct collide_error *err)
{
    void **slot = hash_table_slot(&self->files, &self->arena, path, strlen(path));
    if (!slot) {
        error_memory(err);
        return NULL;
    }
    if (!*slot) {
        const char *name = path_in_project(&self->arena, path, err);
        *slot = name ? arena_strdup(&self->arena, name) : NULL;
        if (name && !*slot) {
            error_memory(err);
        }
    }
    return *slot;
}

static int compare_hashes(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Hashes all but the number that tells repeats apart. */
static uint64_t hash_finding(struct fingerprinter *self, const struct finding *finding,
                             const char *file)
{
    uint64_t hash = fnv_text(FNV_START, finding->rule->name);
    hash = fnv_text(hash, file);
    hash = fnv_text(hash, finding->level ? finding->level : "");
    hash = fnv_text(hash, finding->part ? finding->part : "");

    self->item_hashes.count = 0;
    for (size_t i = 0; i < finding->item_count; i++) {
        struct item_identity identity = finding_item_identity(&finding->items[i]);
        (void)ARRAY_PUSH_IN(&self->arena, &self->item_hashes, identity_hash(&identity));
    }
    ARRAY_SORT(&self->item_hashes, compare_hashes);
    for (size_t i = 0; i < self->item_hashes.count; i++) {
        hash = fnv_number(hash, self->item_hashes.items[i]);
    }
    return hash;
}

static unsigned char *bucket_of(const struct fingerprinter *self, uint64_t hash)
{
    return &self->buckets[hash % self->bucket_count];
}

/* Leaves each finding's hash in its `fingerprint`, and counts it in its bucket. */
static bool hash_findings(struct fingerprinter *self, finding_array *findings,
                          struct collide_error *err)
{
    const char *file = NULL;
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];
        if (i == 0 || finding->file != finding[-1].file) {
            file = name_file(self, finding->file, err);
        }
        if (!file) {
            return false;
        }
        finding->fingerprint = hash_finding(self, finding, file);
        unsigned char *bucket = bucket_of(self, finding->fingerprint);
        *bucket = *bucket == 0 ? 1 : 2;
    }
    return true;
}

/* Finishes the findings that are alone in their buckets, and puts the others aside. */
static void sift_findings(struct fingerprinter *self, finding_array *findings, size_t map)
{
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];
        if (*bucket_of(self, finding->fingerprint) == 1) {
            finding->fingerprint = fnv_number(finding->fingerprint, 0);
        } else {
            struct possible_repeat repeat = {finding->fingerprint, map, finding};
            (void)ARRAY_PUSH_IN(&self->arena, &self->repeats, repeat);
        }
    }
}

/* Not the order of a report, in which the wording of messages has a say. */
static int compare_repeats(const void *left, const void *right)
{
    const struct possible_repeat *a = left;
    const struct possible_repeat *b = right;
    int order = COMPARE(a->hash, b->hash);
    order = order ? order : COMPARE(a->map, b->map);
    return order ? order : COMPARE(a->finding->serial, b->finding->serial);
}

static void number_repeats(struct fingerprinter *self)
{
    ARRAY_SORT(&self->repeats, compare_repeats);
    const struct possible_repeat *repeats = self->repeats.items;
    size_t first = 0;
    for (size_t i = 0; i < self->repeats.count; i++) {
        if (repeats[i].hash != repeats[first].hash) {
            first = i;
        }
        repeats[i].finding->fingerprint = fnv_number(repeats[i].hash, i - first);
    }
}

bool fingerprints_assign(finding_array *const *maps, size_t count, struct collide_error *err)
{
    struct fingerprinter self = {.bucket_count = 1};
    for (size_t m = 0; m < count; m++) {
        self.bucket_count += BUCKETS_PER_FINDING * maps[m]->count;
    }
    self.buckets = ARENA_NEW(&self.arena, unsigned char, self.bucket_count);
    if (!self.buckets) {
        return arena_finish(&self.arena, err);
    }
    for (size_t m = 0; m < count; m++) {
        if (!hash_findings(&self, maps[m], err)) {
            arena_free(&self.arena);
            return false;
        }
    }
    for (size_t m = 0; m < count; m++) {
        sift_findings(&self, maps[m], m);
    }
    number_repeats(&self);
    return arena_finish(&self.arena, err);
}

struct fingerprint_text fingerprint_text(uint64_t fingerprint)
{
    struct fingerprint_text digits = {""};
    for (size_t i = sizeof digits.text - 1; i-- > 0; fingerprint /= 16) {
        digits.text[i] = "0123456789abcdef"[fingerprint % 16];
    }
    return digits;
}
