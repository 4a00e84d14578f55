/* A prop stands on its site (prop_sites.h) if the finished ground has room there, and its rule
 * still holds. */
#include "endless/cover/props.h"

#include "endless/cover/built_site.h"
#include "endless/cover/climate.h"
#include "endless/cover/prop_sites.h"
#include "endless/cover/thing_tiles.h"
#include "endless/styles.h"
#include "style/rule_set.h"
#include "vegetation/planter.h"

/* Metres of ground round a prop, beyond its radius. */
static const double margin = 12;
static const double widest_margin = 384;

typedef struct standing {
    cr_query *query;
    const cr_list *sites;
    uint32_t lod;
    cr_vec2 origin;
    cr_list *props;

    uint32_t style;
    cr_built_site built;
    cr_rule_set rule; /* Of the kind at hand. */
} standing;

static craton_status begin_site(standing *work, const cr_style_props *props, bool *has_any)
{
    const cr_style_numbers *numbers;
    CR_TRY(cr_get_style_numbers(work->query, work->style, &numbers));
    cr_site_request request = {
        .style = work->style, .has_far_roads = numbers->props_read_roads, .has_far_villages = true};
    cr_rect area = CR_NO_RECT;
    const cr_endless_prop *site = work->sites->items;
    for (size_t i = 0; i < work->sites->count; i++, site++) {
        if (site->style != work->style)
            continue;
        const cr_prop_kind *kind = &props->kinds[site->own_kind];
        double reach = CR_MIN(kind->shape.radius * site->placed.scale + margin, widest_margin);
        area = cr_rect_union(area, cr_rect_around(site->at, reach));
        request.has_far_roads |= kind->facing == CR_FACING_ROAD;
        *has_any = true;
    }
    if (!*has_any)
        return CRATON_OK;
    request.window = cr_window_over(area, work->lod);
    return cr_built_site_begin(work->query, request, &work->built);
}

static craton_status stand(standing *work, const cr_prop_placer *placer, cr_endless_prop prop)
{
    const cr_raster *raster = &placer->site->raster;
    cr_vec2 at = cr_raster_to_local(raster, prop.at);
    uint32_t joined_kind = prop.placed.kind;
    prop.placed.kind = prop.own_kind;
    if (!cr_is_wild_land(raster, prop.at) || !cr_prop_has_room(placer, &prop.placed, at))
        return CRATON_OK;
    float chance = 0;
    CR_TRY(cr_rule_set_at(&work->rule, 0, &prop.at, 1, &chance, work->query->error));
    if (chance <= 0)
        return CRATON_OK;
    cr_stand_prop(placer, at, CRATON_AUTO, &prop.placed);
    cr_shift_instance(&prop.placed.instance, raster->origin, work->origin);
    prop.placed.kind = joined_kind;
    return cr_list_append(work->props, &prop, 1, work->query->error);
}

static craton_status stand_all(standing *work)
{
    cr_query *query = work->query;
    const cr_style_props *props = cr_endless_style(query->world, work->style)->props;
    bool has_any = false;
    CR_TRY(begin_site(work, props, &has_any));
    if (!has_any)
        return CRATON_OK;
    cr_built_site *built = &work->built;
    cr_clearance clearance;
    CR_TRY(cr_clearance_begin(&built->site.raster, &built->footprints, &built->memory, &clearance,
                              query->error));
    cr_prop_placer placer = {.site = &built->site,
                             .props = props,
                             .clearance = &clearance,
                             .seed = cr_seed_for(query->world->options.seed, "props")};
    for (size_t kind = 0; kind < props->count; kind++) {
        const cr_endless_prop *site = work->sites->items;
        for (size_t i = 0; i < work->sites->count; i++, site++) {
            if (site->style != work->style || site->own_kind != kind)
                continue;
            if (work->rule.count == 0)
                CR_TRY(cr_rule_set_compile(&built->site, &props->kinds[kind].where, 1, 1,
                                           &work->rule, query->error));
            CR_TRY(stand(work, &placer, *site));
        }
        cr_rule_set_release(&work->rule);
    }
    return CRATON_OK;
}

static craton_status make_tile(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_query *query = user;
    cr_rect tile = cr_grid_square(key.x, key.z, CR_THING_TILE_SIZE);
    cr_vec2 origin = {tile.west, tile.north};
    cr_list sites = CR_LIST(query->context, cr_endless_prop);
    cr_list props = CR_LIST(query->context, cr_endless_prop);
    craton_status status = cr_find_prop_sites(query, tile, &sites);
    uint32_t styles = sites.count > 0 ? cr_style_count(query->world) : 0;
    for (uint32_t style = 0; style < styles && status == CRATON_OK; style++) {
        standing work = {query, &sites, key.part, origin, &props, .style = style};
        status = stand_all(&work);
        cr_rule_set_release(&work.rule);
        cr_built_site_release(&work.built);
    }
    if (status == CRATON_OK)
        status = cr_keep_things(&props, origin, value, query->error);
    cr_list_release(&sites);
    cr_list_release(&props);
    return status;
}

craton_status cr_find_props(cr_query *query, cr_rect area, uint32_t lod, cr_vec2 origin,
                            cr_list *props)
{
    cr_cell_box tiles = cr_squares_under(area, CR_THING_TILE_SIZE);
    for (size_t i = 0; lod <= CR_LAST_PROP_LOD && i < cr_box_count(tiles); i++) {
        cr_cache_key key = {tiles.left + (int64_t)(i % tiles.columns),
                            tiles.top + (int64_t)(i / tiles.columns), CR_LAYER_PROPS, (uint8_t)lod};
        const cr_thing_tile *tile;
        CR_TRY(cr_cache_get(&query->cache, key, make_tile, query, (const void **)&tile));
        for (size_t j = 0; j < tile->count; j++) {
            cr_endless_prop prop = ((const cr_endless_prop *)(const void *)tile->items)[j];
            cr_shift_instance(&prop.placed.instance, tile->origin, origin);
            if (cr_rect_owns(area, prop.at))
                CR_TRY(cr_list_append(props, &prop, 1, query->error));
        }
    }
    return CRATON_OK;
}
