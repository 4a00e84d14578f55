/* A relative-neighbourhood graph (Toussaint): two villages are linked unless a third is nearer to
 * both than they are to each other. The third counts only if there is a way to it from both, so a
 * village across a lake or up a cliff cuts no link. The graph holds a spanning tree of whatever
 * can be joined, and its links do not cross. */
#include "endless/roads/links.h"

#include "core/sort.h"
#include "endless/villages/seats.h"

/* From the middle of a link to the tips of its lune, as a share of its length. */
static const double lune_reach = 0.867;

typedef struct pair {
    cr_query *query;
    const cr_village_seat *a, *b;
} pair;

static craton_status has_ways_to(const pair *own, const cr_village_seat *third, bool *has_ways)
{
    const cr_road_link *link;
    CR_TRY(cr_get_draft(own->query, own->a, third, &link));
    if (link->point_count > 0)
        CR_TRY(cr_get_draft(own->query, own->b, third, &link));
    *has_ways = link->point_count > 0;
    return CRATON_OK;
}

/* Those whose ways are shortest come first, since their drafts are needed anyway. */
static craton_status order_lune(const pair *own, const cr_list *seats, cr_list *order)
{
    double length = cr_vec2_distance(own->a->at, own->b->at);
    for (uint32_t i = 0; i < seats->count; i++) {
        cr_vec2 at = cr_seat_at(seats, i)->at;
        double longer = CR_MAX(cr_vec2_distance(at, own->a->at), cr_vec2_distance(at, own->b->at));
        if (longer < length)
            CR_TRY(cr_list_append(order, &(cr_keyed){(uint32_t)longer, i}, 1, own->query->error));
    }
    return cr_sort_keyed(order, own->query->error);
}

static craton_status judge_pair(void *user, cr_cache_key key, cr_cache_value *value)
{
    (void)key;
    const pair *own = user;
    cr_query *query = own->query;
    bool *is_pruned = cr_allocate(query->context, 1, sizeof *is_pruned, query->error);
    if (!is_pruned)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){is_pruned, sizeof *is_pruned, cr_free};
    *is_pruned = false;
    cr_rect lune = cr_rect_around(cr_vec2_lerp(own->a->at, own->b->at, 0.5),
                                  lune_reach * cr_vec2_distance(own->a->at, own->b->at));
    cr_list seats;
    cr_list order = CR_LIST(query->context, cr_keyed);
    craton_status status = cr_find_seats(query, lune, &seats);
    if (status == CRATON_OK)
        status = order_lune(own, &seats, &order);
    for (size_t i = 0; i < order.count && status == CRATON_OK && !*is_pruned; i++)
        status =
            has_ways_to(own, cr_seat_at(&seats, ((cr_keyed *)order.items)[i].index), is_pruned);
    cr_list_release(&seats);
    cr_list_release(&order);
    return status;
}

static bool is_an_end_near(const pair *own, cr_rect area, double margin)
{
    cr_capsule discs[2] = {cr_link_end_disc(own->a, margin), cr_link_end_disc(own->b, margin)};
    return cr_capsule_touches(&discs[0], area) || cr_capsule_touches(&discs[1], area);
}

static bool are_both_ends_near(const pair *own, cr_rect area, double margin)
{
    double farthest = cr_vec2_distance(own->a->at, own->b->at) + CR_DRAFT_OVERSHOOT + margin;
    return cr_vec2_distance(own->a->at, cr_rect_clamp(area, own->a->at)) <= farthest &&
           cr_vec2_distance(own->b->at, cr_rect_clamp(area, own->b->at)) <= farthest;
}

static bool is_draft_near(const cr_road_link *link, cr_rect area, double margin)
{
    for (size_t i = 0; i + 1 < link->point_count; i++)
        if (cr_capsule_touches(&(cr_capsule){link->points[i], link->points[i + 1], margin}, area))
            return true;
    return false;
}

static craton_status offer_pair(pair *own, cr_rect area, double margin, cr_list *links)
{
    cr_query *query = own->query;
    cr_capsule reach = cr_draft_reach(own->a->at, own->b->at);
    reach.radius += margin;
    bool is_at_end = is_an_end_near(own, area, margin);
    if (!is_at_end && !(cr_capsule_touches(&reach, area) && are_both_ends_near(own, area, margin)))
        return CRATON_OK;
    cr_cache_key key = {(int64_t)CR_MIN(own->a->id, own->b->id),
                        (int64_t)CR_MAX(own->a->id, own->b->id), CR_LAYER_ROAD_LINKS,
                        CR_LINK_IS_PRUNED};
    const bool *is_pruned;
    CR_TRY(cr_cache_get(&query->cache, key, judge_pair, own, (const void **)&is_pruned));
    if (*is_pruned)
        return CRATON_OK;
    const cr_road_link *link;
    CR_TRY(cr_get_draft(query, own->a, own->b, &link));
    if (link->point_count == 0 || (!is_at_end && !is_draft_near(link, area, margin)))
        return CRATON_OK;
    return cr_list_append(links, (const void *)&link, 1, query->error);
}

/* Seats are costly, so it looks no farther than it must. */
static craton_status find_ends(cr_query *query, cr_rect area, double margin, cr_list *seats)
{
    cr_rect reach = cr_rect_expand(area, CR_LONGEST_LINK + CR_DRAFT_OVERSHOOT + margin);
    CR_TRY(cr_find_seats(query, cr_rect_expand(area, CR_DRAFT_SPACING + margin), seats));
    for (size_t i = 0; i < seats->count; i++)
        reach = cr_rect_union(reach, cr_rect_around(cr_seat_at(seats, i)->at, CR_LONGEST_LINK));
    cr_list_release(seats);
    return cr_find_seats(query, reach, seats);
}

craton_status cr_find_links(cr_query *query, cr_rect area, double margin, cr_list *links)
{
    *links = CR_LIST(query->context, const cr_road_link *);
    cr_list seats;
    craton_status status = find_ends(query, area, margin, &seats);
    for (size_t i = 0; i < seats.count; i++) {
        for (size_t k = i + 1; k < seats.count && status == CRATON_OK; k++) {
            pair own = {query, cr_seat_at(&seats, i), cr_seat_at(&seats, k)};
            if (cr_vec2_distance(own.a->at, own.b->at) <= CR_LONGEST_LINK)
                status = offer_pair(&own, area, margin, links);
        }
    }
    cr_list_release(&seats);
    return status;
}
