#include "core/base64.h"

#include <stdint.h>
#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void cr_base64_encode(const void *bytes, size_t size, char *text)
{
    const uint8_t *in = bytes;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? in[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            *text++ = (char)(at + i <= size ? alphabet[group >> (18 - 6 * i) & 63] : '=');
    }
}

bool cr_base64_decode(const char *text, void *bytes, size_t size)
{
    uint8_t values[256];
    memset(values, 0xff, sizeof values);
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = i;

    uint8_t *out = bytes;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t at = 0; at < size; text++) {
        if (values[(uint8_t)*text] > 63)
            return false;
        bits = bits << 6 | values[(uint8_t)*text];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            out[at++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}
