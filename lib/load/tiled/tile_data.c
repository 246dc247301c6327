/* Decodes the cells of a tile layer or chunk. */
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/text.h"
#include "format/base64.h"
#include "format/number.h"
#include "format/syntax_error.h"
#include "load/palette.h"
#include "load/tiled/reader.h"

/* The most bytes that one byte of a stream can stand for. */
enum {
    DEFLATE_RATIO = 1032,
    ZSTD_RATIO = 32768
};

struct bytes {
    unsigned char *data;
    size_t size;
};

static bool scan_csv(const char *text, uint32_t *gids, size_t room, struct cell_grid *grid,
                     struct collide_error *err)
{
    text = skip_spaces_counting(text, &grid->line);
    uint32_t line = grid->line;
    uint32_t next_row_line = line;
    size_t next_row = 0;
    size_t count = 0;
    grid->lines_each_row = 1;
    for (; *text; count++) {
        if (count == next_row) {
            grid->lines_each_row &= line == next_row_line++;
            next_row += grid->columns;
        }
        uint32_t gid = 0;
        bool ok = number_scan_uint32(&text, &gid) ||
                  syntax_expected("a gid from 0 to 4294967295", text, err);
        text = skip_spaces_counting(text, &line);
        if (!ok || (*text && *text != ',')) {
            grid->line = line;
            return ok && syntax_expected("a comma", text, err);
        }
        text = skip_spaces_counting(text + (*text == ','), &line);
        if (count < room) {
            gids[count] = gid;
        }
    }
    return cells_check_count(grid, count, err);
}

uint32_t *tile_data_from_csv(struct arena *arena, const char *text, struct cell_grid *grid,
                             struct collide_error *err)
{
    size_t room = min_size((size_t)grid->columns * grid->rows, strlen(text) / 2 + 1);
    uint32_t *gids = arena_alloc(arena, room * sizeof *gids);
    bool ok = gids ? scan_csv(text, gids, room, grid, err) : error_memory(err);
    return ok ? gids : NULL;
}

static bool fail_too_long(const struct cell_grid *grid, struct collide_error *err)
{
    return error_set(err, "the data inflates past its %u x %u cells", grid->columns, grid->rows);
}

/* In both, out->size is the room, and then the length. */
static bool inflate_zlib(struct bytes in, struct bytes *out, const struct cell_grid *grid,
                         struct collide_error *err)
{
    z_stream stream = {.next_in = in.data,
                       .avail_in = (uInt)in.size,
                       .next_out = out->data,
                       .avail_out = (uInt)out->size};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) { /* 32: with either header */
        return error_memory(err);
    }
    int status = inflate(&stream, Z_FINISH);
    const char *reason = stream.msg ? stream.msg : "it needs a dictionary";
    inflateEnd(&stream);
    out->size = stream.total_out;
    switch (status) {
    case Z_STREAM_END:
        return !stream.avail_in || error_set(err, "the data goes on after its compressed stream");
    case Z_MEM_ERROR:
        return error_memory(err);
    case Z_BUF_ERROR:
        return stream.avail_out ? error_set(err, "the compressed data is truncated")
                                : fail_too_long(grid, err);
    default:
        return error_set(err, "the compressed data is corrupt: %s", reason);
    }
}

/* In one call, which uses the output as its window: a frame cannot ask for memory of its own. */
static bool inflate_zstd(struct bytes in, struct bytes *out, const struct cell_grid *grid,
                         struct collide_error *err)
{
    out->size = ZSTD_decompress(out->data, out->size, in.data, in.size);
    switch (ZSTD_getErrorCode(out->size)) {
    case ZSTD_error_no_error:
        return true;
    case ZSTD_error_memory_allocation:
        return error_memory(err);
    case ZSTD_error_dstSize_tooSmall:
        return fail_too_long(grid, err);
    case ZSTD_error_srcSize_wrong:
        return error_set(err, "the compressed data is truncated, or goes on after its stream");
    default:
        return error_set(err, "the compressed data is corrupt: %s", ZSTD_getErrorName(out->size));
    }
}

static bool unpack(struct arena *arena, struct bytes packed, enum compression compression,
                   const struct cell_grid *grid, struct bytes *out, struct collide_error *err)
{
    if (compression == UNCOMPRESSED) {
        *out = (struct bytes){arena_copy(arena, packed.data, packed.size), packed.size};
        return out->data || error_memory(err);
    }
    /* With a byte to spare, a stream that is too long differs from one that lacks its checksum. */
    size_t ratio = compression == ZSTD ? ZSTD_RATIO : DEFLATE_RATIO;
    out->size = min_size((size_t)grid->columns * grid->rows * 4, packed.size * ratio) + 1;
    out->data = arena_alloc(arena, out->size);
    if (!out->data) {
        return error_memory(err);
    }
    return compression == ZSTD ? inflate_zstd(packed, out, grid, err)
                               : inflate_zlib(packed, out, grid, err);
}

uint32_t *tile_data_from_base64(struct arena *arena, const char *text, enum compression compression,
                                const struct cell_grid *grid, struct collide_error *err)
{
    struct bytes packed = {malloc(base64_room(strlen(text))), 0};
    struct bytes plain = {0};
    if (!packed.data) {
        error_memory(err);
        return NULL;
    }
    bool ok = base64_decode(text, '\0', packed.data, &packed.size, err) &&
              unpack(arena, packed, compression, grid, &plain, err);
    free(packed.data);
    if (ok && plain.size % 4) {
        ok =
            error_set(err, "the data has %zu bytes, which is no whole number of cells", plain.size);
    }
    if (!ok || !cells_check_count(grid, plain.size / 4, err)) {
        return NULL;
    }
    uint32_t *gids = (void *)plain.data;
    for (size_t i = 0; i < plain.size / 4; i++) {
        const unsigned char *at = plain.data + 4 * i;
        gids[i] = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    }
    return gids;
}
