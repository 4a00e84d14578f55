#include "endless/roads/through_roads.h"

#include "endless/roads/link_road.h"
#include "endless/roads/links.h"
#include "endless/roads/pinned.h"
#include "endless/roads/rivals.h"

static craton_status add_link(cr_query *query, const cr_road_link *link, cr_rect area,
                              cr_list *works)
{
    bool is_near;
    CR_TRY(cr_is_corridor_near(query, link, area, CR_ROADSIDE + CR_WIDEST_ROAD, &is_near));
    if (!is_near)
        return CRATON_OK;
    const cr_roadworks *own;
    CR_TRY(cr_get_link_roads(query, link, &own));
    return cr_add_roadworks(works, own, area, query->error);
}

craton_status cr_find_through_roads(cr_query *query, cr_rect area, cr_list *works)
{
    const craton_endless_world *world = query->world;
    *works = CR_LIST(query->context, const cr_roadworks *);
    CR_TRY(cr_add_pinned_works(&world->drawn_roads, area, works, query->error));
    cr_list links;
    craton_status status =
        cr_find_links(query, area, CR_CORRIDOR_RADIUS + CR_ROADSIDE + CR_WIDEST_ROAD, &links);
    for (size_t i = 0; i < links.count && status == CRATON_OK; i++)
        status = add_link(query, cr_link_at(&links, i), area, works);
    cr_list_release(&links);
    CR_TRY(status);
    return cr_add_pinned_works(&world->site_roads, area, works, query->error);
}
