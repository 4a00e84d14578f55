#include "core/color.h"

#include "core/maths.h"
#include "core/names.h"
#include "core/number.h"
#include "craton/maths.h"
#include "craton/options.h"

#include <string.h>

/* With the values that CSS gives them. */
static const struct {
    const char *name;
    uint32_t color;
} named_colors[] = {
    {"beige", 0xf5f5dc},  {"black", 0x000000}, {"blue", 0x0000ff},    {"brown", 0xa52a2a},
    {"cyan", 0x00ffff},   {"gold", 0xffd700},  {"gray", 0x808080},    {"green", 0x008000},
    {"grey", 0x808080},   {"lime", 0x00ff00},  {"magenta", 0xff00ff}, {"maroon", 0x800000},
    {"navy", 0x000080},   {"olive", 0x808000}, {"orange", 0xffa500},  {"pink", 0xffc0cb},
    {"purple", 0x800080}, {"red", 0xff0000},   {"silver", 0xc0c0c0},  {"tan", 0xd2b48c},
    {"teal", 0x008080},   {"white", 0xffffff}, {"yellow", 0xffff00},
};

static bool parse_hex(const char *digits, uint32_t *color)
{
    size_t length = strlen(digits);
    if (length != 3 && length != 6)
        return false;
    uint32_t value = 0;
    for (size_t i = 0; i < 6; i++) {
        int digit = cr_hex_digit(digits[length == 3 ? i / 2 : i]);
        if (digit < 0)
            return false;
        value = value << 4 | (uint32_t)digit;
    }
    *color = value;
    return true;
}

craton_status craton_color_parse(const char *text, uint32_t *color, craton_error *error)
{
    CR_REQUIRE(text, error);
    CR_REQUIRE(color, error);
    if (text[0] == '#' && parse_hex(text + 1, color))
        return CRATON_OK;
    for (size_t i = 0; i < CR_COUNT(named_colors); i++) {
        if (cr_same_name(text, named_colors[i].name)) {
            *color = named_colors[i].color;
            return CRATON_OK;
        }
    }
    return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                   "'%.80s' is not a color; write '#rrggbb', '#rgb' or a basic name such as 'red'",
                   text);
}

double cr_srgb_to_linear(double value)
{
    return value <= 0.04045 ? value / 12.92 : craton_pow((value + 0.055) / 1.055, 2.4);
}

double cr_linear_to_srgb(double value)
{
    return value <= 0.0031308 ? value * 12.92 : 1.055 * craton_pow(value, 1 / 2.4) - 0.055;
}

void craton_color_to_linear(uint32_t color, float *linear)
{
    for (int i = 0; linear && i < 3; i++)
        linear[i] = (float)cr_srgb_to_linear((color >> (16 - 8 * i) & 0xff) / 255.0);
}

cr_color_stop cr_ramp_at(const cr_color_stop *stops, double at)
{
    at = cr_clamp(at, 0, 1);
    while (stops[1].at < at)
        stops++;
    double share = (at - stops[0].at) / (stops[1].at - stops[0].at);
    cr_color_stop mixed = {.at = at};
    for (int channel = 0; channel < 3; channel++)
        mixed.rgb[channel] = cr_lerp(stops[0].rgb[channel], stops[1].rgb[channel], share);
    return mixed;
}
