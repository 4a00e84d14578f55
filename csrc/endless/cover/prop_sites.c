/* Method. Props compete over their whole spacing, which may be a kilometre. So that is settled on
 * coarse ground: each cell runs the finite world's placement over itself and a spacing all round,
 * and keeps the winners that fall inside it. A kind that is spaced wider still competes only that
 * far, and is then kept only near the points of a scatter that has its spacing. */
#include "endless/cover/prop_sites.h"

#include "endless/cover/built_site.h"
#include "endless/cover/climate.h"
#include "endless/cover/thing_tiles.h"
#include "endless/cover/transition.h"
#include "endless/guides.h"
#include "endless/styles.h"
#include "scatter/points.h"

enum { SITE_LOD = 3 };

/* Metres. */
static const double cell_size = 1152;
static const double widest_contest = 1500;
static const double finest_step = 6;
/* Beyond a rival, for its own room and slope, and at most for a clearing. */
static const double rival_margin = 72, widest_clearing = 1000;

static double widest_radius(const cr_prop_kind *kind)
{
    const double most_rule_scale = 2;
    return kind->shape.radius * kind->scale_range[1] * most_rule_scale;
}

static double contest_reach(const cr_prop_kind *kind)
{
    return CR_MIN(CR_MAX(kind->spacing, 2 * widest_radius(kind)), widest_contest) + rival_margin;
}

/* Of any style's props. */
static double clearing_reach(const craton_endless_world *world)
{
    double reach = 0;
    for (uint32_t style = 0; style < cr_style_count(world); style++) {
        const cr_style_props *props = cr_endless_style(world, style)->props;
        for (size_t i = 0; i < props->count; i++)
            reach = CR_MAX(reach, CR_MAX(props->kinds[i].clear, widest_radius(&props->kinds[i])));
    }
    return CR_MIN(reach, widest_clearing);
}

typedef struct contest {
    cr_query *query;
    cr_rect cell;
    uint32_t style;
    cr_built_site built;
    cr_list winners; /* cr_placed_prop */
    cr_list *sites;
} contest;

typedef struct anchor_search {
    cr_vec2 at;
    bool is_found;
} anchor_search;

static craton_status look_for_anchor(void *user, const cr_scatter_point *points, size_t count,
                                     craton_error *error)
{
    (void)error;
    anchor_search *search = user;
    for (size_t i = 0; i < count; i++)
        search->is_found |=
            cr_vec2_distance((cr_vec2){points[i].x, points[i].z}, search->at) < widest_contest / 2;
    return CRATON_OK;
}

static craton_status keep_winner(const contest *work, uint64_t seed, cr_placed_prop winner)
{
    const craton_endless_world *world = work->query->world;
    const cr_prop_kind *kind = &cr_endless_style(world, work->style)->props->kinds[winner.kind];
    if (!cr_rect_owns(work->cell, winner.drawn) ||
        cr_cover_style_at(world, winner.drawn) != work->style)
        return CRATON_OK;
    anchor_search search = {winner.drawn, kind->spacing <= widest_contest};
    if (!search.is_found)
        CR_TRY(cr_scatter_far_points(work->query->context, cr_seed_for(~seed, kind->name),
                                     kind->spacing + widest_contest,
                                     cr_rect_around(search.at, widest_contest / 2), look_for_anchor,
                                     &search, work->query->error));
    cr_endless_prop site = {winner, winner.drawn, (uint8_t)work->style, (uint8_t)winner.kind};
    site.placed.kind = world->joined->prop_indices[work->style][winner.kind];
    return search.is_found ? cr_list_append(work->sites, &site, 1, work->query->error) : CRATON_OK;
}

static craton_status place_kind(contest *work, cr_prop_placer placer, uint32_t index)
{
    const cr_prop_kind *kind = &placer.props->kinds[index];
    cr_vec2 origin = placer.site->raster.origin;
    cr_rect area = cr_rect_expand(work->cell, contest_reach(kind));
    area = (cr_rect){area.west - origin.x, area.north - origin.z, area.east - origin.x,
                     area.south - origin.z};
    placer.area = &area;
    double excess = CR_MAX(kind->spacing / widest_contest, 1);
    placer.density = excess * excess;
    work->winners.count = 0;
    CR_TRY(cr_place_props(&placer, index, &work->winners, work->query->error));
    for (size_t i = 0; i < work->winners.count; i++)
        CR_TRY(keep_winner(work, placer.seed, ((const cr_placed_prop *)work->winners.items)[i]));
    return CRATON_OK;
}

static craton_status place_kinds(contest *work)
{
    cr_query *query = work->query;
    const cr_style_props *props = cr_endless_style(query->world, work->style)->props;
    double reach = 0;
    for (size_t i = 0; i < props->count; i++)
        if (!cr_rule_is_zero(&props->kinds[i].where))
            reach = CR_MAX(reach, contest_reach(&props->kinds[i]));
    if (reach == 0)
        return CRATON_OK;
    const cr_style_numbers *numbers;
    CR_TRY(cr_get_style_numbers(query, work->style, &numbers));
    cr_site_request request = {cr_window_over(cr_rect_expand(work->cell, reach), SITE_LOD),
                               work->style, numbers->props_read_roads, false};
    cr_built_site *built = &work->built;
    CR_TRY(cr_built_site_begin(query, request, built));
    cr_clearance clearance;
    CR_TRY(cr_clearance_begin(&built->site.raster, &built->footprints, &built->memory, &clearance,
                              query->error));
    cr_prop_placer placer = {.site = &built->site,
                             .props = props,
                             .clearance = &clearance,
                             .seed = cr_seed_for(query->world->options.seed, "props"),
                             .finest_step = finest_step};
    for (uint32_t i = 0; i < props->count; i++)
        if (!cr_rule_is_zero(&props->kinds[i].where))
            CR_TRY(place_kind(work, placer, i));
    return CRATON_OK;
}

static craton_status make_cell(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_query *query = user;
    cr_rect cell = cr_grid_square(key.x, key.z, cell_size);
    uint32_t styles = cr_styles_under(query->world, cell);
    cr_list sites = CR_LIST(query->context, cr_endless_prop);
    craton_status status = CRATON_OK;
    for (uint32_t style = 0; styles >> style && status == CRATON_OK; style++) {
        contest work = {.query = query,
                        .cell = cell,
                        .style = style,
                        .winners = CR_LIST(query->context, cr_placed_prop),
                        .sites = &sites};
        status = styles >> style & 1 ? place_kinds(&work) : CRATON_OK;
        cr_list_release(&work.winners);
        cr_built_site_release(&work.built);
    }
    if (status == CRATON_OK)
        status = cr_keep_things(&sites, (cr_vec2){0}, value, query->error);
    cr_list_release(&sites);
    return status;
}

static craton_status list_winners(cr_query *query, cr_rect area, cr_list *winners)
{
    cr_cell_box cells = cr_squares_under(area, cell_size);
    for (int64_t z = cells.top; z < cells.top + cells.rows; z++) {
        for (int64_t x = cells.left; x < cells.left + cells.columns; x++) {
            const cr_thing_tile *cell;
            CR_TRY(cr_cache_get(&query->cache, (cr_cache_key){x, z, CR_LAYER_PROP_SITES, 0},
                                make_cell, query, (const void **)&cell));
            const cr_endless_prop *sites = (const void *)cell->items;
            for (size_t i = 0; i < cell->count; i++)
                if (cr_rect_owns(area, sites[i].at))
                    CR_TRY(cr_list_append(winners, &sites[i], 1, query->error));
        }
    }
    return CRATON_OK;
}

static bool gives_way(const craton_endless_world *world, const cr_endless_prop *site,
                      const cr_list *rivals)
{
    const cr_prop_kind *kind = &cr_endless_style(world, site->style)->props->kinds[site->own_kind];
    double radius = kind->shape.radius * site->placed.scale;
    const cr_endless_prop *rival = rivals->items;
    for (size_t i = 0; i < rivals->count; i++, rival++) {
        bool is_earlier = rival->style < site->style ||
                          (rival->style == site->style && rival->own_kind < site->own_kind);
        if (is_earlier && cr_vec2_distance(rival->at, site->at) < rival->placed.clearing + radius)
            return true;
    }
    return false;
}

craton_status cr_find_prop_sites(cr_query *query, cr_rect area, cr_list *sites)
{
    const craton_endless_world *world = query->world;
    cr_list winners = CR_LIST(query->context, cr_endless_prop);
    craton_status status =
        list_winners(query, cr_rect_expand(area, 2 * clearing_reach(world)), &winners);
    const cr_endless_prop *site = winners.items;
    for (size_t i = 0; i < winners.count && status == CRATON_OK; i++, site++)
        if (cr_rect_owns(area, site->at) && !cr_endless_edit(world, site->placed.id) &&
            !gives_way(world, site, &winners))
            status = cr_list_append(sites, site, 1, query->error);
    cr_list_release(&winners);
    return status;
}

craton_status cr_list_prop_clearings(cr_query *query, cr_rect area, cr_vec2 origin,
                                     cr_list *footprints)
{
    cr_list sites = CR_LIST(query->context, cr_endless_prop);
    craton_status status =
        cr_find_prop_sites(query, cr_rect_expand(area, clearing_reach(query->world)), &sites);
    cr_endless_prop *site = sites.items;
    for (size_t i = 0; i < sites.count && status == CRATON_OK; i++, site++) {
        site->placed.instance.position[0] = (float)(site->at.x - origin.x);
        site->placed.instance.position[2] = (float)(site->at.z - origin.z);
        cr_footprint clearing = cr_prop_clearing(&site->placed);
        status = cr_list_append(footprints, &clearing, 1, query->error);
    }
    cr_list_release(&sites);
    return status;
}
