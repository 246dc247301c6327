/* Base64, as in RFC 4648, with white space allowed and padding optional. */
#pragma once

#include "base/error.h"

/* No text of that length decodes to more bytes. */
static inline size_t base64_room(size_t length)
{
    return length / 4 * 3 + 3;
}

/* Decodes the text, which must end at the character `stop`. Fails without saying where. */
bool base64_decode(const char *text, char stop, unsigned char *out, size_t *size,
                   struct collide_error *err);
