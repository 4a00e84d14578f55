/* People pick colours by eye. So the picture's own colours are found first, as the peaks of a
 * histogram of its level pixels, and each goes to the legend's entry that it looks most like.
 * Pixels are then matched against those. Likeness is distance in Ottosson's Oklab. */
#include "sketch/palette.h"

#include "core/color.h"
#include "core/sort.h"

/* Distances in Oklab, in which black to white is about 0.8. */
static const double least_apart = 0.035;  /* Two of a legend's colours. */
static const double same_peak = 0.045;    /* A bin of the histogram, and a peak. */
static const double same_paint = 0.075;   /* A pixel, and a colour of the palette. */
static const double plainly_meant = 0.12; /* A peak, and an entry that takes it with no warning. */
static const double same_name = 0.15;     /* The furthest that it may be, by `name_gap`. */

/* The light of black. With none, the darkest greys would lie far apart. */
static const double flare = 0.012;

/* Paper is nearly grey, and is either nearly white or on this share of the picture's edge. */
static const double paper_chroma = 0.07;
static const double paper_lightness = 0.93;
static const double paper_edge_share = 0.04;

enum { MAX_LEVEL_STEP = 14, MIN_PEAK_PIXELS = 4 };

typedef struct oklab {
    double lightness, a, b;
} oklab;

typedef struct color_bin {
    uint32_t sums[3];
    uint32_t count;
    uint32_t level_count, edge_count;
    uint32_t pixel;
} color_bin;

typedef struct color_peak {
    cr_palette_color painted;
    oklab look;
    uint32_t count, edge_count;
    const cr_legend_entry *entry; /* The one that it looks most like, if any is near. */
} color_peak;

static oklab oklab_of(cr_pixel color)
{
    static const double to_cones[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                          {0.2119034982, 0.6806995451, 0.1073969566},
                                          {0.0883024619, 0.2817188376, 0.6299787005}};
    double cones[3] = {0};
    for (int channel = 0; channel < 3; channel++) {
        double linear = cr_lerp(flare, 1, cr_srgb_to_linear(color.rgb[channel] / 255.0));
        for (int i = 0; i < 3; i++)
            cones[i] += to_cones[i][channel] * linear;
    }
    for (int i = 0; i < 3; i++)
        cones[i] = craton_pow(cones[i], 1.0 / 3);
    return (oklab){0.2104542553 * cones[0] + 0.7936177850 * cones[1] - 0.0040720468 * cones[2],
                   1.9779984951 * cones[0] - 2.4285922050 * cones[1] + 0.4505937099 * cones[2],
                   0.0259040371 * cones[0] + 0.7827717662 * cones[1] - 0.8086757660 * cones[2]};
}

static double look_gap(oklab p, oklab q)
{
    return cr_norm(p.lightness - q.lightness, cr_norm(p.a - q.a, p.b - q.b));
}

/* What people call a colour depends on its hue far more than on how light or strong it is. */
static oklab as_named(oklab look)
{
    double scale = 0.27 / (cr_norm(look.a, look.b) + 0.06);
    return (oklab){0.7 * look.lightness, scale * look.a, scale * look.b};
}

static double name_gap(oklab p, oklab q)
{
    return look_gap(as_named(p), as_named(q));
}

static cr_pixel pixel_of(uint32_t color)
{
    return (cr_pixel){
        {cr_color_channel(color, 0), cr_color_channel(color, 1), cr_color_channel(color, 2)},
        UINT8_MAX};
}

craton_status cr_check_legend_colors(const cr_legend *legend, craton_error *error)
{
    for (const cr_legend_entry *a = legend->entries; a < legend->entries + legend->count; a++) {
        oklab look = oklab_of(pixel_of(a->color));
        for (const cr_legend_entry *b = legend->entries; b < a; b++)
            if (a->label != b->label && look_gap(look, oklab_of(pixel_of(b->color))) < least_apart)
                return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                               "the legend is ambiguous: '%s' (%s) and '%s' (%s) are %s; give each "
                               "a colour of its own, or use \"water\" for sea, lakes and rivers",
                               b->key, b->meaning.word, a->key, a->meaning.word,
                               a->color == b->color ? "the same colour"
                                                    : "too alike to tell apart");
    }
    return CRATON_OK;
}

/* Peaks */

static bool is_level(const cr_bitmap *bitmap, const cr_pixel *pixels, int32_t x, int32_t y)
{
    cr_pixel color = pixels[cr_pixel_at(bitmap, x, y)];
    for (int side = 0; side < 8 && !cr_is_pixel_art(bitmap); side += 2)
        if (cr_color_gap_squared(color, pixels[cr_neighbor_of(bitmap, x, y, side)]) >
            MAX_LEVEL_STEP * MAX_LEVEL_STEP)
            return false;
    return true;
}

static void fill_bins(const cr_bitmap *bitmap, const cr_pixel *pixels, const uint8_t *transitions,
                      color_bin *bins)
{
    for (int32_t y = 0, i = 0; y < bitmap->height; y++) {
        for (int32_t x = 0; x < bitmap->width; x++, i++) {
            if (!pixels[i].alpha)
                continue;
            color_bin *bin = &bins[cr_color_bin(pixels[i])];
            for (int channel = 0; channel < 3; channel++)
                bin->sums[channel] += pixels[i].rgb[channel];
            bin->count++;
            bin->edge_count += !x || !y || x == bitmap->width - 1 || y == bitmap->height - 1;
            if (!transitions[i] && is_level(bitmap, pixels, x, y) && bin->level_count++ == 0)
                bin->pixel = (uint32_t)i;
        }
    }
}

static cr_pixel mean_of(const color_bin *bin)
{
    cr_pixel mean = {.alpha = UINT8_MAX};
    for (int i = 0; i < 3; i++)
        mean.rgb[i] = (uint8_t)((bin->sums[i] + bin->count / 2) / bin->count);
    return mean;
}

/* `order` has the fullest bin first, and so have the peaks. */
static size_t gather_peaks(const color_bin *bins, const cr_list *order, color_peak *peaks)
{
    size_t count = 0;
    for (size_t i = 0; i < order->count; i++) {
        const color_bin *bin = &bins[((const cr_keyed *)order->items)[i].index];
        oklab look = oklab_of(mean_of(bin));
        size_t at = 0;
        while (at < count && look_gap(look, peaks[at].look) > same_peak)
            at++;
        if (at == CR_MAX_PAINTED_COLORS)
            continue;
        if (at == count)
            peaks[count++] = (color_peak){{mean_of(bin), .pixel = bin->pixel}, .look = look};
        peaks[at].count += bin->level_count;
        peaks[at].edge_count += bin->edge_count;
    }
    return count;
}

static craton_status find_peaks(craton_context *context, const color_bin *bins, color_peak *peaks,
                                size_t *count, craton_error *error)
{
    cr_list order = CR_LIST(context, cr_keyed);
    craton_status status = CRATON_OK;
    for (uint32_t i = 0; i < CR_COLOR_BINS && status == CRATON_OK; i++)
        if (bins[i].level_count > 0)
            status = cr_list_append(&order, &(cr_keyed){~bins[i].level_count, i}, 1, error);
    if (status == CRATON_OK)
        status = cr_sort_keyed(&order, error);
    if (status == CRATON_OK)
        *count = gather_peaks(bins, &order, peaks);
    cr_list_release(&order);
    return status;
}

/* Matching */

static bool is_paper(const cr_bitmap *bitmap, const color_peak *peak)
{
    return cr_norm(peak->look.a, peak->look.b) < paper_chroma &&
           (peak->look.lightness > paper_lightness ||
            peak->edge_count > paper_edge_share * 2 * (bitmap->width + bitmap->height));
}

/* Labels a peak that is plainly an entry's or paper, and notes the entry for any other. */
static void match_closely(const cr_bitmap *bitmap, const cr_legend *legend, const oklab *looks,
                          color_peak *peak)
{
    size_t nearest = 0;
    size_t named = 0;
    for (size_t i = 1; i < legend->count; i++) {
        if (look_gap(peak->look, looks[i]) < look_gap(peak->look, looks[nearest]))
            nearest = i;
        if (name_gap(peak->look, looks[i]) < name_gap(peak->look, looks[named]))
            named = i;
    }
    double gap = look_gap(peak->look, looks[nearest]);
    if (gap > same_peak && is_paper(bitmap, peak))
        peak->painted.label = CR_PAPER;
    else if (gap <= same_paint)
        peak->painted.label = legend->entries[nearest].label;
    else if (name_gap(peak->look, looks[named]) <= same_name)
        peak->entry = &legend->entries[named];
}

/* A colour's name covers many shades. An exact one takes another only if nothing nearer was
 * painted, and says so unless that is its own paint thinned over something else. */
static void match_loosely(color_peak *peaks, size_t count, color_peak *peak)
{
    const cr_legend_entry *entry = peak->entry;
    cr_pixel wanted = pixel_of(entry->color);
    bool is_thinned = false;
    for (const color_peak *other = peaks; other < peaks + count && !entry->is_vague; other++) {
        if (other->painted.label == entry->label && 4 * other->count >= peak->count)
            return;
        is_thinned |= other->count > peak->count &&
                      cr_is_mixture(peak->painted.color, other->painted.color, wanted, 0.1);
    }
    peak->painted.label = entry->label;
    peak->painted.is_guess =
        !entry->is_vague && !is_thinned && look_gap(peak->look, oklab_of(wanted)) > plainly_meant;
}

static void label_bins(const color_bin *bins, cr_palette *palette)
{
    oklab looks[CR_COUNT(palette->colors)];
    for (size_t i = 0; i < palette->count; i++)
        looks[i] = oklab_of(palette->colors[i].color);
    for (size_t bin = 0; bin < CR_COLOR_BINS; bin++) {
        if (bins[bin].count == 0)
            continue;
        oklab look = oklab_of(mean_of(&bins[bin]));
        double least = same_paint;
        palette->labels[bin] = CR_FOREIGN;
        for (size_t i = 0; i < palette->count; i++) {
            double gap = look_gap(look, looks[i]);
            if (gap < least) {
                least = gap;
                palette->labels[bin] = palette->colors[i].label;
            }
        }
    }
}

craton_status cr_match_palette(cr_bitmap *bitmap, const cr_pixel *pixels,
                               const uint8_t *transitions, const cr_legend *legend,
                               cr_palette *palette, craton_error *error)
{
    color_bin *bins = cr_scratch_zeros(bitmap->work, CR_COLOR_BINS, sizeof *bins, error);
    if (!bins)
        return CRATON_ERROR_MEMORY;
    fill_bins(bitmap, pixels, transitions, bins);
    color_peak peaks[CR_MAX_PAINTED_COLORS];
    size_t count = 0;
    CR_TRY(find_peaks(bitmap->work->context, bins, peaks, &count, error));

    oklab looks[CRATON_MAX_LEGEND_COLORS] = {{0}};
    for (size_t i = 0; i < legend->count; i++) {
        cr_pixel color = pixel_of(legend->entries[i].color);
        palette->colors[i] = (cr_palette_color){color, .label = legend->entries[i].label};
        looks[i] = oklab_of(color);
    }
    palette->count = legend->count;
    for (size_t i = 0; i < count; i++)
        if (peaks[i].count >= MIN_PEAK_PIXELS || cr_is_pixel_art(bitmap))
            match_closely(bitmap, legend, looks, &peaks[i]);
    for (size_t i = 0; i < count; i++) {
        if (peaks[i].entry)
            match_loosely(peaks, count, &peaks[i]);
        if (peaks[i].painted.label != CR_UNKNOWN)
            palette->colors[palette->count++] = peaks[i].painted;
    }
    palette->colors[palette->count++] = (cr_palette_color){pixel_of(0xffffff), .label = CR_PAPER};
    label_bins(bins, palette);
    return CRATON_OK;
}

/* Thin lines */

/* The least and the most of a paint that a line may show. */
static const double line_strength[2] = {0.3, 1.3};

/* The sine of the widest angle between what a line adds to its background and what a paint would.
 */
static const double max_line_misfit = 0.4;

/* JPEG keeps a thin line's lightness, and about this share of its colour. */
static const double smeared_chroma = 0.55;

/* Added to a misfit, so that the simpler explanation wins a tie. */
static const double faintness_cost = 0.1, smear_cost = 0.06, still_water_cost = 0.08;

/* A pencil is any dark grey. It wins a near tie, unless the legend has a grey line of its own. */
enum { LIGHTEST_PENCIL = 128, PENCIL_STEP = 32, MAX_GREY_RANGE = 30 };
static const double pencil_lead = 0.04;

static double line_misfit(cr_pixel color, cr_pixel background, cr_pixel paint, double chroma)
{
    static const double luma_weights[3] = {0.299, 0.587, 0.114};
    double luma = 0;
    for (int i = 0; i < 3; i++)
        luma += luma_weights[i] * (paint.rgb[i] - background.rgb[i]);
    double along = 0;
    double length = 0;
    for (int i = 0; i < 3; i++) {
        double step = cr_lerp(luma, paint.rgb[i] - background.rgb[i], chroma);
        along += step * (color.rgb[i] - background.rgb[i]);
        length += step * step;
    }
    double strength = along / CR_MAX(length, 1);
    if (strength < line_strength[0] || strength > line_strength[1])
        return 1;
    double fit = strength * along / cr_color_gap_squared(color, background);
    return sqrt(CR_MAX(1 - fit, 0)) + faintness_cost * fabs(1 - strength);
}

static double paint_misfit(cr_pixel color, cr_pixel background, cr_pixel paint)
{
    double sharp = line_misfit(color, background, paint, 1);
    double smeared = line_misfit(color, background, paint, smeared_chroma) + smear_cost;
    return CR_MIN(sharp, smeared);
}

/* A pencil line along a border may be mixed with either side. */
static double pencil_misfit(cr_pixel color, cr_sides sides, cr_pixel background)
{
    const cr_pixel backgrounds[] = {background, sides.before, sides.after};
    double least = 1;
    for (uint32_t grey = 0; grey <= LIGHTEST_PENCIL; grey += PENCIL_STEP) {
        for (size_t i = 0; i < CR_COUNT(backgrounds); i++) {
            double misfit = paint_misfit(color, backgrounds[i], pixel_of(grey * 0x010101));
            least = CR_MIN(least, misfit);
        }
    }
    return least;
}

uint8_t cr_unmix_line(const cr_palette *palette, const cr_legend *legend, cr_pixel color,
                      cr_sides sides)
{
    cr_pixel background = {.alpha = UINT8_MAX};
    for (int i = 0; i < 3; i++)
        background.rgb[i] = (uint8_t)((sides.before.rgb[i] + sides.after.rgb[i]) / 2);
    bool has_rivers = cr_legend_has(legend, CR_ROLE_RIVER);
    double least = max_line_misfit;
    const cr_palette_color *best = NULL;
    for (const cr_palette_color *paint = palette->colors; paint < palette->colors + palette->count;
         paint++) {
        double misfit = paint_misfit(color, background, paint->color);
        if (has_rivers && cr_is_still_water(cr_role_of(legend, paint->label)))
            misfit += still_water_cost;
        if (misfit < least) {
            least = misfit;
            best = paint;
        }
    }
    if (!best)
        return CR_FOREIGN;
    bool is_pencil = cr_color_range(best->color) > MAX_GREY_RANGE &&
                     pencil_misfit(color, sides, background) < least + pencil_lead;
    return is_pencil ? CR_FOREIGN : best->label;
}
