#include "world/guided/site_shape.h"

#include "craton/guides_sites.h"
#include "guides/messages.h"
#include "world/guided/run.h"

/* Metres: a site's radius where nothing gives one, and the room that is left round a model. */
static const double usual_radius = 30;
static const double model_margin = 4;

/* Places along each side of an outline's bounds, among which its middle is sought. */
enum { MIDDLE_TRIALS = 24 };

static craton_status choose_radius(const cr_guide *guide, double *radius, craton_error *error)
{
    const craton_site_guide_options *site = guide->options;
    *radius = site->radius == CRATON_AUTO ? usual_radius : site->radius;
    if (site->radius != CRATON_AUTO || !guide->model)
        return CRATON_OK;
    double bounds[6];
    CR_TRY(craton_scene_bounds(guide->model, bounds, error));
    *radius = model_margin +
              site->scale * cr_norm(CR_MAX(-bounds[0], bounds[3]), CR_MAX(-bounds[2], bounds[5]));
    return CRATON_OK;
}

/* The middle of its bounds, unless that is outside or near the edge, as in a crescent. */
static cr_vec2 middle_of(const cr_platform *platform)
{
    cr_rect bounds = platform->edges.bounds[1];
    cr_vec2 middle = {(bounds.west + bounds.east) / 2, (bounds.north + bounds.south) / 2};
    cr_vec2 deepest = middle;
    double most = 0;
    for (int i = 0; i < MIDDLE_TRIALS * MIDDLE_TRIALS; i++) {
        int row = i / MIDDLE_TRIALS;
        cr_vec2 at = {
            cr_lerp(bounds.west, bounds.east, (i % MIDDLE_TRIALS + 0.5) / (double)MIDDLE_TRIALS),
            cr_lerp(bounds.north, bounds.south, (row + 0.5) / (double)MIDDLE_TRIALS)};
        double depth = -cr_platform_distance(platform, at, HUGE_VAL);
        deepest = depth > most ? at : deepest;
        most = CR_MAX(most, depth);
    }
    return -cr_platform_distance(platform, middle, HUGE_VAL) > most / 2 ? middle : deepest;
}

static craton_status trace_outline(cr_scratch *work, craton_list outline, cr_vec2 offset,
                                   cr_platform *platform, craton_error *error)
{
    cr_segment *edges = cr_scratch_allocate(work, outline.count, sizeof *edges, error);
    if (!edges)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < outline.count; i++) {
        cr_vec2 corner = {outline.values[2 * i] + offset.x, outline.values[2 * i + 1] + offset.z};
        edges[i].from = edges[(i + outline.count - 1) % outline.count].to = corner;
    }
    return cr_segment_tree_build(edges, outline.count, work, &platform->edges, error);
}

craton_status cr_shape_site(const cr_guide *guide, const cr_guide *edit, cr_vec2 origin,
                            cr_scratch *work, cr_platform *platform, craton_error *error)
{
    const craton_site_guide_options *site = guide->options;
    cr_vec2 drawn = {site->at[0], site->at[1]};
    *platform = (cr_platform){.level = site->height};
    if (site->at[0] == CRATON_AUTO) {
        CR_TRY(trace_outline(work, site->outline, (cr_vec2){0}, platform, error));
        drawn = middle_of(platform);
    }
    cr_vec2 at = drawn;
    (void)cr_is_move(edit, &at);
    platform->center = cr_vec2_sub(at, origin);
    if (site->outline.count == 0)
        return choose_radius(guide, &platform->radius, error);
    CR_TRY(trace_outline(work, site->outline, cr_vec2_sub(cr_vec2_sub(at, drawn), origin), platform,
                         error));
    for (size_t i = 0; i < platform->edges.count; i++)
        platform->radius = CR_MAX(
            platform->radius, cr_vec2_distance(platform->edges.segments[i].from, platform->center));
    return CRATON_OK;
}

void cr_warn_if_off_level(craton_context *context, const cr_guide *guide, double mismatch)
{
    if (mismatch > 0)
        cr_guide_warn(
            context, guide,
            "it touches an earlier site, and is %.2g m off level there; part them, or give "
            "them one height",
            mismatch);
}

craton_status cr_record_site(const cr_guide *guide, const cr_platform *platform, double y,
                             cr_list *sites, cr_list *points, craton_error *error)
{
    const craton_site_guide_options *options = guide->options;
    cr_vec2 at = platform->center;
    craton_site site = {.id = guide->id,
                        .position = {(float)at.x, (float)y, (float)at.z},
                        .radius = (float)platform->radius,
                        .yaw = (float)options->yaw,
                        .first_point = (uint32_t)points->count,
                        .point_count = (uint32_t)platform->edges.count,
                        .guide = guide->index,
                        .is_flat = options->flat,
                        .wants_road = options->road};
    for (size_t i = 0; i < platform->edges.count; i++)
        CR_TRY(cr_list_append(points, &platform->edges.segments[i].from, 1, error));
    return cr_list_append(sites, &site, 1, error);
}
