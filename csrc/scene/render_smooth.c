/* Averages the shares of light over each surface, with 3 x 3 taps at steps of 1, 2 and 4 pixels.
 * The sun's takes the first pass and the lamps' the first two, which keeps their shadows crisp. */
#include "scene/render.h"

typedef struct smoothing {
    const cr_shot *shot;
    const cr_picture_band *band;
    const cr_pixel_shares *from;
    cr_pixel_shares *to;
    size_t step;
    size_t top; /* The first row that goes on film. */
    const cr_film *film;
} smoothing;

/* 1 on the same plane, and 0 round a corner or across a gap. */
static float likeness(const cr_pixel_place *here, const cr_pixel_place *there, float per_gap)
{
    float gap = fabsf(cr_dot(here->normal, cr_sub(there->point, here->point)));
    return cr_squared(cr_dot(here->normal, there->normal), 2) * cr_limit(1 - gap * per_gap, 1);
}

/* Direct light is fussier about its neighbours, since a leak of it shows as a bright rim. */
static void add_shares(cr_pixel_shares *sum, const cr_pixel_shares *more, float tap, float alike,
                       bool is_mixed)
{
    for (int i = 0; i < 2; i++) {
        sum->sun[i] += is_mixed ? 0 : more->sun[i] * (tap * cr_squared(alike, 2));
        sum->lamps[i] += more->lamps[i] * (tap * cr_squared(alike, 1));
    }
    for (int i = 0; i < 4; i++)
        sum->ambient[i] += more->ambient[i] * (tap * alike);
}

static cr_pixel_shares smooth_pixel(const smoothing *pass, size_t x, size_t row)
{
    const cr_picture_band *band = pass->band;
    const cr_pixel_place *here = &band->places[row * band->width + x];
    const cr_pixel_shares *own = &pass->from[row * band->width + x];
    float depth = sqrtf(cr_dot(here->point, here->point));
    if (!(depth > 0))
        return *own;
    float per_gap = 1 / (depth * (float)(pass->shot->camera.pixel_size * (double)(pass->step + 2)));
    cr_pixel_shares sum = *own;
    for (size_t j = 0; j < 3; j++) {
        for (size_t i = 0; i < 3; i++) {
            /* Off the top or the left, these wrap round to something large. */
            size_t tap_x = x + i * pass->step - pass->step;
            size_t tap_row = row + j * pass->step - pass->step;
            if (tap_x >= band->width || tap_row >= band->rows || (i == 1 && j == 1))
                continue;
            size_t at = tap_row * band->width + tap_x;
            float weight = i == 1 || j == 1 ? 0.5F : 0.25F;
            add_shares(&sum, &pass->from[at], weight, likeness(here, &band->places[at], per_gap),
                       here->is_mixed || band->places[at].is_mixed);
        }
    }
    for (int i = 0; i < 2; i++) {
        sum.sun[i] = pass->step > 1 ? own->sun[i] : sum.sun[i];
        sum.lamps[i] = pass->step > 2 ? own->lamps[i] : sum.lamps[i];
    }
    return sum;
}

static craton_status smooth_row(void *data, size_t row, uint32_t worker, craton_error *error)
{
    (void)worker, (void)error;
    const smoothing *pass = data;
    for (size_t x = 0; x < pass->band->width; x++)
        pass->to[row * pass->band->width + x] = smooth_pixel(pass, x, row);
    return CRATON_OK;
}

static float share_of(float arrived, float asked)
{
    return asked > 0 ? arrived / asked : 1;
}

static craton_status expose_row(void *data, size_t index, uint32_t worker, craton_error *error)
{
    (void)worker, (void)error;
    const smoothing *pass = data;
    const cr_picture_band *band = pass->band;
    size_t y = pass->top + index;
    float per_sample = 1 / (float)pass->shot->options.samples;
    for (size_t x = 0; x < band->width; x++) {
        const cr_pixel_light *light = &band->light[(y - band->top) * band->width + x];
        cr_pixel_shares shares = smooth_pixel(pass, x, y - band->top);
        cr_rgb color = cr_add(light->fixed, light->glow);
        color = cr_add_scaled(color, light->sun, share_of(shares.sun[0], shares.sun[1]));
        color = cr_add_scaled(color, light->lamps, share_of(shares.lamps[0], shares.lamps[1]));
        for (int i = 0; i < 3; i++)
            color.raw[i] += light->ambient.raw[i] * share_of(shares.ambient[i], shares.ambient[3]);
        pass->film->color[y * band->width + x] = cr_scale(color, per_sample);
        pass->film->glow[y * band->width + x] = cr_scale(light->glow, per_sample);
    }
    return CRATON_OK;
}

craton_status cr_render_smooth(const cr_shot *shot, const cr_picture_band *band, size_t top,
                               size_t end, const cr_film *film, craton_error *error)
{
    cr_job job =
        cr_job_begin(shot->subject->object.context, "smoothing light", 2 * band->rows + end - top);
    smoothing pass = {shot, band, band->shares, band->spare_shares, 1, top, film};
    CR_TRY(cr_job_run(&job, band->rows, smooth_row, &pass, error));
    pass = (smoothing){shot, band, band->spare_shares, band->shares, 2, top, film};
    CR_TRY(cr_job_run(&job, band->rows, smooth_row, &pass, error));
    pass = (smoothing){shot, band, band->shares, NULL, 4, top, film};
    return cr_job_run(&job, end - top, expose_row, &pass, error);
}
