/* Seeded region growing. Only pixels that can be trusted are matched to the palette: those well
 * inside an area, and those along the middle of a line. Every other pixel joins the nearest of
 * them, and borders then move to where the colour is half way between the two sides. So a blend of
 * two colours never becomes a third. */
#include "sketch/labels.h"

#include "core/context.h"
#include "sketch/palette.h"

enum { MAX_FOREIGN_WARNINGS = 6, BORDER_SWEEPS = 4 };

/* A foreign colour is warned of if it is thick, or if it is long and strong, unlike a pencil. The
 * first two are shares of the longer side. */
static const double thick_radius = 1.0 / 70;
static const double long_stroke_side = 1.0 / 20;
enum { STRONG_COLOR_RANGE = 110, SAME_FOREIGN_GAP = 40 };

static const double max_blend_misfit = 0.25;

typedef struct labelling {
    cr_bitmap *bitmap;
    const cr_legend *legend;
    const cr_drawing *drawing;
    cr_pixel *pixels;
    uint8_t *transitions;
    uint8_t *matches;
    cr_palette *palette;
    uint8_t *labels;
} labelling;

static unsigned hex_of(cr_pixel color)
{
    return (unsigned)(color.rgb[0] << 16 | color.rgb[1] << 8 | color.rgb[2]);
}

static void warn_of_guesses(const labelling *work)
{
    for (size_t i = 0; i < work->palette->count; i++) {
        const cr_palette_color *paint = &work->palette->colors[i];
        if (!paint->is_guess)
            continue;
        const cr_legend_entry *entry = &work->legend->entries[paint->label - CR_FIRST_ENTRY];
        cr_warn(work->bitmap->work->context,
                "the sketch has #%06x at %s, which was taken for the legend's '%s' (%s); put that "
                "colour in the legend to be sure",
                hex_of(paint->color),
                cr_describe_pixel(work->drawing, cr_pixel_center(work->bitmap, paint->pixel)).text,
                entry->key, entry->meaning.word);
    }
}

static bool is_inside_area(const labelling *work, int32_t x, int32_t y)
{
    uint8_t label = work->matches[cr_pixel_at(work->bitmap, x, y)];
    if (cr_is_pixel_art(work->bitmap))
        return true;
    for (int side = 0; side < 8; side++)
        if (work->matches[cr_neighbor_of(work->bitmap, x, y, side)] != label)
            return false;
    return true;
}

static void seed_areas(const labelling *work)
{
    const cr_bitmap *bitmap = work->bitmap;
    for (size_t i = 0; i < bitmap->count; i++)
        work->matches[i] = cr_palette_label(work->palette, work->pixels[i]);
    for (int32_t y = 0, i = 0; y < bitmap->height; y++)
        for (int32_t x = 0; x < bitmap->width; x++, i++)
            work->labels[i] =
                !work->transitions[i] && is_inside_area(work, x, y) ? work->matches[i] : CR_UNKNOWN;
}

/* Foreign colours */

static size_t deepest_pixel(const cr_bitmap *bitmap, const cr_region *region)
{
    size_t deepest = region->pixels[0];
    for (uint32_t i = 1; i < region->area; i++)
        if (bitmap->distances[region->pixels[i]] > bitmap->distances[deepest])
            deepest = region->pixels[i];
    return deepest;
}

typedef struct warned_colors {
    cr_pixel colors[MAX_FOREIGN_WARNINGS];
    size_t count;
} warned_colors;

static void warn_of_foreign(const labelling *work, size_t pixel, warned_colors *warned)
{
    cr_pixel color = work->pixels[pixel];
    for (size_t i = 0; i < warned->count; i++)
        if (cr_color_gap_squared(color, warned->colors[i]) < SAME_FOREIGN_GAP * SAME_FOREIGN_GAP)
            return;
    if (warned->count == MAX_FOREIGN_WARNINGS)
        return;
    warned->colors[warned->count++] = color;
    cr_warn(work->bitmap->work->context,
            "the sketch has an area of #%06x at %s, which is not in the %slegend and was left out; "
            "give that colour a meaning, or \"ignore\"",
            hex_of(color),
            cr_describe_pixel(work->drawing, cr_pixel_center(work->bitmap, pixel)).text,
            work->legend->is_default ? "default " : "");
}

static cr_role role_of_color(const labelling *work, cr_pixel color)
{
    return cr_role_of(work->legend, cr_palette_label(work->palette, color));
}

static bool is_dry_ground(cr_role role)
{
    return role == CR_ROLE_LAND || role == CR_ROLE_PAINT || role == CR_ROLE_PAPER;
}

/* Only a road is drawn over water or along its edge. Anything else there is a pencil's coast, or
 * JPEG's ringing. */
static uint8_t line_label(const labelling *work, size_t pixel)
{
    cr_pixel color = work->pixels[pixel];
    cr_role own = role_of_color(work, color);
    cr_sides sides = {0};
    if (own == CR_ROLE_LAND || own == CR_ROLE_PAPER ||
        !cr_is_on_line(work->bitmap, work->pixels, cr_pixel_x(work->bitmap, pixel),
                       cr_pixel_y(work->bitmap, pixel), &sides))
        return CR_UNKNOWN;
    uint8_t label = cr_unmix_line(work->palette, work->legend, color, sides);
    cr_role role = cr_role_of(work->legend, label);
    bool is_on_land = is_dry_ground(role_of_color(work, sides.before)) &&
                      is_dry_ground(role_of_color(work, sides.after));
    bool is_plain_mark = cr_is_place(role) && label == cr_palette_label(work->palette, color);
    bool may_be_line = cr_is_line(role) || cr_is_still_water(role) || is_plain_mark;
    return role == CR_ROLE_ROAD || (is_on_land && may_be_line) ? label : CR_UNKNOWN;
}

/* Keeps and warns of the large ones. The rest may be pencil, or a faint line of the legend's. */
static craton_status sort_out_foreign(const labelling *work, craton_error *error)
{
    cr_bitmap *bitmap = work->bitmap;
    uint8_t *mask = work->matches;
    if (cr_select_label(bitmap, work->labels, CR_FOREIGN, mask) == 0)
        return CRATON_OK;
    CR_TRY(cr_measure_depths(bitmap, mask, error));
    CR_TRY(cr_find_regions(bitmap, mask, error));
    warned_colors warned = {.count = 0};
    CR_EACH_REGION(region, bitmap)
    {
        if (region->label != CR_SET)
            continue;
        size_t pixel = deepest_pixel(bitmap, region);
        bool is_thick =
            (double)bitmap->distances[pixel] + 1 > CR_MAX(thick_radius * bitmap->span, 2.5);
        bool is_long = sqrt(region->area) > long_stroke_side * bitmap->span &&
                       cr_color_range(work->pixels[pixel]) > STRONG_COLOR_RANGE &&
                       line_label(work, pixel) == CR_UNKNOWN;
        if (is_thick || is_long)
            warn_of_foreign(work, pixel, &warned);
        else
            cr_paint_region(region, work->labels, CR_UNKNOWN);
    }
    return CRATON_OK;
}

/* Growing */

/* A pixel takes over a neighbour's seed if its colour is a blend of that one's and its own seed's,
 * and nearer the first. */
static void move_border(const labelling *work, size_t pixel)
{
    const cr_bitmap *bitmap = work->bitmap;
    int32_t x = cr_pixel_x(bitmap, pixel);
    int32_t y = cr_pixel_y(bitmap, pixel);
    cr_pixel color = work->pixels[pixel];
    for (int side = 0; side < 8; side++) {
        size_t next = cr_neighbor_of(bitmap, x, y, side);
        if (work->labels[next] == work->labels[pixel])
            continue;
        cr_pixel own = work->pixels[(size_t)bitmap->nearest[pixel]];
        cr_pixel other = work->pixels[(size_t)bitmap->nearest[next]];
        if (cr_color_gap_squared(color, other) < cr_color_gap_squared(color, own) &&
            cr_is_mixture(color, own, other, max_blend_misfit)) {
            work->labels[pixel] = work->labels[next];
            bitmap->nearest[pixel] = bitmap->nearest[next];
        }
    }
}

static craton_status grow_seeds(const labelling *work, craton_error *error)
{
    cr_bitmap *bitmap = work->bitmap;
    uint8_t *is_seed = work->matches;
    for (size_t i = 0; i < bitmap->count; i++) {
        if (work->labels[i] == CR_UNKNOWN && !work->transitions[i])
            work->labels[i] = line_label(work, i);
        is_seed[i] = work->labels[i] != CR_UNKNOWN;
    }
    CR_TRY(cr_fill_unknown(bitmap, work->labels, error));
    for (int sweep = 0; sweep < BORDER_SWEEPS; sweep++) {
        for (size_t i = 0; i < bitmap->count; i++) {
            size_t pixel = sweep % 2 ? bitmap->count - 1 - i : i;
            if (!is_seed[pixel])
                move_border(work, pixel);
        }
    }
    return CRATON_OK;
}

craton_status cr_label_pixels(cr_bitmap *bitmap, cr_source_picture source, const cr_legend *legend,
                              const cr_drawing *drawing, uint8_t *labels, craton_error *error)
{
    labelling work = {.bitmap = bitmap, .legend = legend, .drawing = drawing};
    work.labels = labels;
    work.pixels = cr_scratch_allocate(bitmap->work, bitmap->count, sizeof(cr_pixel) + 2, error);
    work.palette =
        work.pixels ? cr_scratch_zeros(bitmap->work, 1, sizeof *work.palette, error) : NULL;
    if (!work.palette)
        return CRATON_ERROR_MEMORY;
    work.transitions = (uint8_t *)(work.pixels + bitmap->count);
    work.matches = work.transitions + bitmap->count;

    cr_reduce_picture(source, bitmap, work.pixels);
    cr_find_transitions(bitmap, work.pixels, work.transitions);
    CR_TRY(cr_match_palette(bitmap, work.pixels, work.transitions, legend, work.palette, error));
    warn_of_guesses(&work);
    seed_areas(&work);
    CR_TRY(sort_out_foreign(&work, error));
    return grow_seeds(&work, error);
}
