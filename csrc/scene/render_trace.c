/* The rays of a picture: from the eye, to the sun and the lamps, and one bounce. */
#include "core/hash.h"
#include "scene/render.h"
#include "scene/render_weather.h"

enum {
    TILE_PIXELS = CR_TILE * CR_TILE,
    SUN_PIXELS = 4, /* The pattern of rays to the sun repeats every 2 x 2 pixels. */
};

#define GOLDEN_ANGLE 2.399963229728653
#define SUN_RADIUS 0.02F /* Radians: wider than the real one, for softer shadows. */

/* Nothing this near a lamp shades it, or its own post and cap would. Metres, and at most a share
 * of the distance. */
#define LAMP_HOUSING 0.4
#define LAMP_HOUSING_SHARE 0.15

#define MIRROR_GLOSS 0.6F /* Glossier surfaces reflect the scene, and the rest only the sky. */

typedef struct eye_sample {
    cr_surface surface;
    cr_vec3 direction;
    bool has_landed;
} eye_sample;

typedef struct tracer {
    const cr_shot *shot;
    const cr_band *band;
    size_t samples, bounces;
    double offsets[CR_MAX_SAMPLES][2];
    cr_vec3 to_sun[SUN_PIXELS * CR_MAX_SAMPLES];
    cr_vec3 *scatter;    /* About +z, for each bounce of each pixel of a tile. */
    eye_sample *of_tile; /* For each worker. */
} tracer;

typedef struct pixel_sums {
    cr_pixel_light light;
    cr_pixel_shares shares;
} pixel_sums;

/* Point `index` of an even spiral over the unit disc, raised onto the hemisphere. */
static cr_vec3 spiral(size_t index, size_t count)
{
    double area = ((double)index + 0.5) / (double)count;
    double angle = (double)index * GOLDEN_ANGLE;
    return cr_vec((float)(sqrt(area) * craton_cos(angle)), (float)(sqrt(area) * craton_sin(angle)),
                  (float)sqrt(1 - area));
}

/* Turns `local` so that +z lies along `axis`, by the basis of Duff and others. */
static cr_vec3 around(cr_vec3 axis, cr_vec3 local)
{
    float sign = axis.y < 0 ? -1 : 1;
    float a = -1 / (sign + axis.y);
    float b = axis.x * axis.z * a;
    cr_vec3 first = cr_vec(1 + sign * axis.x * axis.x * a, -sign * axis.x, sign * b);
    cr_vec3 second = cr_vec(b, -axis.z, sign + axis.z * axis.z * a);
    return cr_add_scaled(cr_add_scaled(cr_scale(axis, local.z), first, local.x), second, local.y);
}

/* A pixel's rank in Bayer's matrix, in which neighbours are far apart. */
static size_t rank_in_tile(size_t x, size_t y)
{
    size_t rank = 0;
    for (int bit = 0; bit < 3; bit++)
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return rank;
}

static void lay_out_patterns(tracer *work)
{
    size_t count = work->samples;
    for (size_t i = 0; i < count; i++) {
        /* Hammersley's points, which for four samples are the rotated grid. */
        double y = 0.5 / (double)count;
        for (int bit = 0; bit < 6 && count > 1; bit++)
            y += (double)((i ^ 1) >> bit & 1) / (2 << bit);
        work->offsets[i][0] = ((double)i + 0.5) / (double)count;
        work->offsets[i][1] = y - floor(y);
    }
    for (size_t i = 0; i < SUN_PIXELS * count; i++) {
        cr_vec3 disc = cr_scale(spiral(i, SUN_PIXELS * count), SUN_RADIUS);
        work->to_sun[i] = around(work->shot->sky.to_sun, cr_vec(disc.x, disc.y, 1));
    }
    for (size_t i = 0; i < TILE_PIXELS * work->bounces; i++)
        work->scatter[i] = spiral(i, TILE_PIXELS * work->bounces);
}

static bool is_clear(const cr_shot *shot, cr_ray ray)
{
    cr_ray_hit hit;
    ray.takes_any = true;
    return !cr_trace(shot->subject, &ray, &hit);
}

/* Schlick's share of light that is mirrored. Matte surfaces mirror none, even edge-on. */
static float mirrored_share(float gloss, float cosine)
{
    float head_on = 0.04F * cr_limit(4 * gloss, 1) + 0.2F * cr_squared(gloss, 3);
    float away = cr_limit(1 - cosine, 1);
    return head_on + (gloss * gloss - head_on * gloss) * cr_squared(away, 2) * away;
}

/* What the eye gets from a light: Lambert's term, and a GGX highlight. */
static cr_rgb reflected(const eye_sample *sample, cr_vec3 to_light, cr_rgb light)
{
    const cr_surface *surface = &sample->surface;
    float facing = cr_dot(surface->normal, to_light);
    if (!(facing > 0))
        return cr_gray(0);
    float highlight = 0;
    if (surface->gloss > 0) {
        cr_vec3 between = cr_sub(to_light, sample->direction);
        float length_squared = cr_dot(between, between) + 1e-6F;
        float along = cr_dot(between, surface->normal);
        float spread = cr_squared(CR_MAX(1 - surface->gloss, 0.2F), 2);
        float off_peak = 1 + cr_limit(along * along / length_squared, 1) * (spread - 1);
        highlight = mirrored_share(surface->gloss, 1) * spread /
                    (off_peak * off_peak * CR_MAX(length_squared, 0.4F));
    }
    return cr_tint(cr_add(surface->color, cr_gray(highlight)), cr_scale(light, facing));
}

/* The light that comes back along a ray from a surface. */
static cr_rgb gather(const cr_shot *shot, const cr_surface *from, cr_vec3 direction,
                     float most_glow)
{
    float under = cr_dot(direction, from->face);
    if (under < 0)
        direction = cr_add_scaled(direction, from->face, -2 * under);
    cr_ray ray = cr_ray_leaving(from, direction);
    cr_surface met;
    const cr_sky *sky = &shot->sky;
    if (!cr_surface_find(shot->subject, &ray, &met))
        return cr_sky_light(sky, direction);
    /* Whatever a surface can see is likely to be partly hidden from the sky as well. */
    cr_rgb light = cr_scale(cr_sky_ambient(sky, met.normal), 0.65F);
    float facing = cr_dot(met.normal, sky->to_sun);
    if (facing > 0 && is_clear(shot, cr_ray_leaving(&met, sky->to_sun)))
        light = cr_add_scaled(light, sky->sun, facing);
    return cr_tint(met.color, cr_add(light, cr_gray(CR_MIN(met.glow, most_glow))));
}

static cr_rgb reflection(const cr_shot *shot, const eye_sample *sample, cr_vec3 scatter)
{
    const cr_surface *surface = &sample->surface;
    float cosine = -cr_dot(sample->direction, surface->normal);
    cr_vec3 mirrored = cr_add_scaled(sample->direction, surface->normal, 2 * cosine);
    float blur = cr_squared(1 - surface->gloss, 1);
    mirrored = cr_add_scaled(mirrored, cr_vec(scatter.x, 0, scatter.y), 0.3F * blur);
    return gather(shot, surface, cr_normalize(mirrored, surface->normal), 100);
}

/* Every lamp in the hand adds its light, and one, chosen by brightness, is tested for shadow. */
static void add_lamps(const cr_shot *shot, const eye_sample *sample, const cr_lamp_deal *deal,
                      size_t hand, float choice, float clear, pixel_sums *sums)
{
    cr_lamp_light lights[CR_LAMPS_IN_HAND];
    float running[CR_LAMPS_IN_HAND];
    size_t count = 0;
    float total = 0;
    for (size_t i = 0; i < deal->counts[hand]; i++) {
        const struct cr_dealt_lamp *dealt = &deal->hands[hand][i];
        if (!cr_lamp_shine(dealt->lamp, sample->surface.point, &lights[count]))
            continue;
        cr_rgb light = reflected(sample, lights[count].to_lamp,
                                 cr_scale(lights[count].color, dealt->weight * clear));
        sums->light.lamps = cr_add(sums->light.lamps, light);
        total += cr_brightness(light);
        running[count++] = total;
    }
    if (count == 0 || !(total > 0))
        return;
    size_t chosen = 0;
    while (chosen + 1 < count && running[chosen] <= choice * total)
        chosen++;
    double distance = lights[chosen].distance;
    cr_ray ray = cr_ray_leaving(&sample->surface, lights[chosen].to_lamp);
    ray.limit = distance - CR_MIN(LAMP_HOUSING, distance * LAMP_HOUSING_SHARE);
    ray.passes_glow = isfinite(distance);
    sums->shares.lamps[0] += is_clear(shot, ray) ? total : 0;
    sums->shares.lamps[1] += total;
}

static void add_sun(const cr_shot *shot, const eye_sample *sample, cr_vec3 to_sun, float clear,
                    pixel_sums *sums)
{
    cr_rgb light = reflected(sample, shot->sky.to_sun, cr_scale(shot->sky.sun, clear));
    float brightness = cr_brightness(light);
    if (!(brightness > 0))
        return;
    sums->light.sun = cr_add(sums->light.sun, light);
    sums->shares.sun[0] +=
        is_clear(shot, cr_ray_leaving(&sample->surface, to_sun)) ? brightness : 0;
    sums->shares.sun[1] += brightness;
}

/* A guess at the light from the sky and from sunlit ground. The nearer it is, the less a pixel that
 * straddles two surfaces suffers from having one share for both. */
static cr_rgb expected_ambient(const cr_sky *sky, cr_vec3 normal)
{
    float from_ground = 0.2F * cr_limit(sky->to_sun.y, 1) * cr_limit(1 - normal.y, 2);
    return cr_add_scaled(cr_sky_ambient(sky, normal), sky->sun, from_ground);
}

static void add_ambient(const cr_shot *shot, const cr_surface *surface, cr_rgb albedo,
                        const cr_vec3 *scatter, pixel_sums *sums)
{
    cr_rgb expected = expected_ambient(&shot->sky, surface->normal);
    cr_rgb light = cr_tint(albedo, expected);
    sums->light.ambient = cr_add(sums->light.ambient, light);
    if (!scatter)
        return;
    cr_rgb found = gather(shot, surface, around(surface->normal, *scatter), 1.5F);
    float brightness = cr_brightness(light);
    for (int i = 0; i < 3; i++)
        sums->shares.ambient[i] += brightness * found.raw[i] / expected.raw[i];
    sums->shares.ambient[3] += brightness;
}

static void add_sample(const tracer *work, const eye_sample *sample, const cr_lamp_deal *deal,
                       size_t rank, size_t index, pixel_sums *sums)
{
    const cr_shot *shot = work->shot;
    const cr_sky *sky = &shot->sky;
    const cr_surface *surface = &sample->surface;
    cr_pixel_light *light = &sums->light;
    float fog = sample->has_landed ? cr_sky_fog(sky, surface->distance) : 1;
    if (fog > 0) {
        cr_rgb beyond =
            cr_sky_clouded(sky, sample->direction, cr_sky_color(sky, sample->direction));
        light->fixed = cr_add_scaled(light->fixed, beyond, fog);
    }
    if (!sample->has_landed) {
        light->glow = cr_add(light->glow, cr_sky_sun_disc(sky, sample->direction));
        return;
    }
    float haze = cr_sky_haze(sky, surface->distance);
    if (haze > 0)
        light->fixed = cr_add_scaled(light->fixed, cr_sky_haze_color(sky, sample->direction, haze),
                                     haze * (1 - fog));
    float clear = (1 - fog) * (1 - haze);
    light->glow = cr_add_scaled(light->glow, surface->color, surface->glow * clear);

    cr_vec3 scatter = work->scatter[index % work->bounces * TILE_PIXELS + rank];
    float mirrored = mirrored_share(surface->gloss, -cr_dot(sample->direction, surface->normal));
    cr_rgb albedo = cr_scale(surface->color, 1 - mirrored);
    if (surface->gloss > MIRROR_GLOSS)
        light->fixed =
            cr_add_scaled(light->fixed, reflection(shot, sample, scatter), mirrored * clear);
    else
        albedo = cr_add(albedo, cr_gray(mirrored));
    add_ambient(shot, surface, cr_scale(albedo, clear), index < work->bounces ? &scatter : NULL,
                sums);

    size_t quarter = rank / 16;
    add_sun(shot, sample, work->to_sun[index * SUN_PIXELS + quarter], clear, sums);
    size_t turn = index * 16 + rank / 4;
    size_t hand = (index * 4 + cr_mix(rank) + index / 4) % CR_LAMP_HANDS;
    add_lamps(shot, sample, deal, hand, ((float)turn + 0.5F) / (float)(16 * work->samples), clear,
              sums);
}

static cr_pixel_place place_of(const cr_camera *camera, const eye_sample *sample)
{
    float depth = (float)(sample->surface.distance / camera->farthest);
    return (cr_pixel_place){sample->surface.normal, cr_scale(sample->direction, depth), false};
}

/* A pixel on an edge goes with its palest surface, where a wrong share would show most. */
static cr_pixel_place place_pixel(const tracer *work, const eye_sample *samples)
{
    const cr_camera *camera = &work->shot->camera;
    const eye_sample *end = samples + work->samples;
    const eye_sample *palest = NULL;
    for (const eye_sample *sample = samples; sample < end; sample++)
        if (sample->has_landed && (!palest || cr_brightness(sample->surface.color) >
                                                  cr_brightness(palest->surface.color)))
            palest = sample;
    if (!palest)
        return (cr_pixel_place){.is_mixed = false};
    cr_pixel_place place = place_of(camera, palest);
    float widest_gap =
        (float)(2 * camera->pixel_size * palest->surface.distance / camera->farthest);
    for (const eye_sample *sample = samples; sample < end; sample++) {
        if (!sample->has_landed)
            continue;
        cr_pixel_place other = place_of(camera, sample);
        place.is_mixed |=
            cr_dot(place.normal, other.normal) < 0.9F ||
            fabsf(cr_dot(place.normal, cr_sub(other.point, place.point))) > widest_gap;
    }
    return place;
}

static void shade_pixel(const tracer *work, const eye_sample *samples, const cr_lamp_deal *deal,
                        size_t x, size_t row)
{
    pixel_sums sums = {.shares = {.sun = {0}}};
    size_t rank = rank_in_tile(x, row);
    for (size_t i = 0; i < work->samples; i++)
        add_sample(work, &samples[i], deal, rank, i, &sums);
    const cr_band *band = work->band;
    size_t at = row * band->width + x;
    band->light[at] = sums.light;
    band->shares[at] = sums.shares;
    band->places[at] = place_pixel(work, samples);
}

static void stir_water(const cr_shot *shot, eye_sample *sample)
{
    cr_surface *surface = &sample->surface;
    if (shot->sky.ripples == 0 || surface->gloss <= MIRROR_GLOSS || surface->face.y < 0.97F)
        return;
    /* Seen at a slant, a pixel is long and narrow. This is between its two sides. */
    double slant = sqrt(fabs((double)sample->direction.y) + 1e-3);
    cr_surface_ripple(surface, shot->sky.ripples,
                      surface->distance * shot->camera.pixel_size / slant);
}

/* Widens the box round what the samples land on. */
static void look(const tracer *work, size_t x, size_t y, eye_sample *samples, double box[2][3])
{
    for (size_t i = 0; i < work->samples; i++) {
        cr_ray ray = cr_camera_ray(&work->shot->camera, (double)x + work->offsets[i][0],
                                   (double)y + work->offsets[i][1]);
        samples[i].direction = cr_ray_direction(&ray);
        samples[i].has_landed = cr_surface_find(work->shot->subject, &ray, &samples[i].surface);
        if (samples[i].has_landed)
            stir_water(work->shot, &samples[i]);
        for (int axis = 0; axis < 3 && samples[i].has_landed; axis++) {
            box[0][axis] = CR_MIN(box[0][axis], samples[i].surface.point[axis]);
            box[1][axis] = CR_MAX(box[1][axis], samples[i].surface.point[axis]);
        }
    }
}

static craton_status trace_tile(void *data, size_t tile, uint32_t worker, craton_error *error)
{
    (void)error;
    const tracer *work = data;
    const cr_band *band = work->band;
    size_t across = cr_divide_up(band->width, CR_TILE);
    size_t left = tile % across * CR_TILE;
    size_t top = tile / across * CR_TILE;
    size_t width = CR_MIN(band->width - left, (size_t)CR_TILE);
    size_t pixels = width * CR_MIN(band->rows - top, (size_t)CR_TILE);
    eye_sample *samples = work->of_tile + (size_t)worker * TILE_PIXELS * work->samples;

    double box[2][3] = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    for (size_t i = 0; i < pixels; i++)
        look(work, left + i % width, band->top + top + i / width, samples + i * work->samples, box);
    cr_lamp_deal deal;
    size_t lamp_count = box[0][0] <= box[1][0] ? work->shot->lamp_count : 0;
    cr_lamps_deal(work->shot->lamps, lamp_count, box[0], box[1], &deal);
    for (size_t i = 0; i < pixels; i++)
        shade_pixel(work, samples + i * work->samples, &deal, left + i % width, top + i / width);
    return CRATON_OK;
}

craton_status cr_render_trace(const cr_shot *shot, const cr_band *band, cr_job *job,
                              craton_error *error)
{
    tracer work = {.shot = shot, .band = band, .samples = (size_t)shot->options.samples};
    work.bounces = cr_divide_up(work.samples, 2);
    cr_scratch memory = {.context = job->context};
    work.scatter = cr_scratch_allocate(&memory, TILE_PIXELS * work.bounces, sizeof(cr_vec3), error);
    work.of_tile = cr_scratch_allocate(&memory, TILE_PIXELS * work.samples * job->workers,
                                       sizeof(eye_sample), error);
    craton_status status = CRATON_ERROR_MEMORY;
    if (work.scatter && work.of_tile) {
        lay_out_patterns(&work);
        size_t tiles = cr_divide_up(band->width, CR_TILE) * cr_divide_up(band->rows, CR_TILE);
        status = cr_job_run(job, tiles, trace_tile, &work, error);
    }
    cr_scratch_release(&memory);
    return status;
}
