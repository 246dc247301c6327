#include "format/base64.h"

#include <string.h>

#include "base/text.h"
#include "format/syntax_error.h"

bool base64_decode(const char *text, char stop, unsigned char *out, size_t *size,
                   struct collide_error *err)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char one_more[256] = {0};
    for (unsigned char i = 0; i < 64; i++) {
        one_more[(unsigned char)digits[i]] = (unsigned char)(i + 1);
    }
    uint32_t bits = 0;
    unsigned held = 0;
    unsigned char *end = out;
    for (; *text; text++) {
        unsigned digit = one_more[(unsigned char)*text];
        if (digit) {
            bits = bits << 6 | (digit - 1);
            held += 6;
            if (held >= 8) {
                held -= 8;
                *end++ = (unsigned char)(bits >> held);
            }
        } else if (!is_space(*text)) {
            break;
        }
    }
    *size = (size_t)(end - out);
    return text[strspn(text, "= \t\r\n")] == stop || syntax_expected("base64", text, err);
}
