/* If each road had to wait for those near it, one request would set off a cascade. So two links
 * whose courses stay apart each keep to their own side of the line midway between them, and neither
 * needs the other's road. Only where courses meet, as at a shared gate or in one valley, does the
 * longer link follow the shorter. Both come to the same verdict, from drafts and gates alone.
 *
 * A village is laid out only if its gates could change a verdict. Otherwise the whole of its disc
 * counts as the other link's, which can only narrow this one's share. */
#include "endless/roads/rivals.h"

#include "endless/roads/gates.h"
#include "endless/roads/links.h"

/* In metres. Two roads are at least the first apart, so that neither's banks reach the other. */
static const double separation = 38;
static const double meeting_gap = 76; /* Between two courses. */

typedef struct course {
    cr_list points; /* cr_vec2. It is empty if a village does not exist. */
    bool has_gate[2];
} course;

static cr_polyline line_of(const course *own)
{
    return CR_POLYLINE((const cr_vec2 *)own->points.items, own->points.count);
}

/* At an end with no gate, it is the draft. */
static craton_status trace_course(cr_query *query, const cr_road_link *link, course *own)
{
    size_t cut[2] = {0, 0};
    cr_vec2 gates[2] = {0};
    own->points.count = 0;
    for (int end = 0; end < 2; end++) {
        if (!own->has_gate[end])
            continue;
        const cr_link_gate *gate;
        CR_TRY(cr_get_link_gate(query, link, end, &gate));
        if (!gate->exists)
            return CRATON_OK;
        cut[end] = gate->points_cut;
        gates[end] = gate->at;
    }
    CR_TRY(cr_list_append(&own->points, &gates[0], own->has_gate[0], query->error));
    CR_TRY(cr_list_append(&own->points, link->points + cut[0], link->point_count - cut[0] - cut[1],
                          query->error));
    return cr_list_append(&own->points, &gates[1], own->has_gate[1], query->error);
}

craton_status cr_is_corridor_near(cr_query *query, const cr_road_link *link, cr_rect area,
                                  double margin, bool *is_near)
{
    course own = {.points = CR_LIST(query->context, cr_vec2)};
    double radius = CR_CORRIDOR_RADIUS + margin;
    for (int end = 0; end < 2; end++) {
        cr_capsule disc = cr_link_end_disc(&link->seats[end], radius);
        own.has_gate[end] = cr_capsule_touches(&disc, area);
    }
    craton_status status = trace_course(query, link, &own);
    const cr_vec2 *points = own.points.items;
    *is_near = false;
    for (size_t i = 0; i + 1 < own.points.count && !*is_near; i++)
        *is_near = cr_capsule_touches(&(cr_capsule){points[i], points[i + 1], radius}, area);
    cr_list_release(&own.points);
    return status;
}

/* Whether any place on one line is near the other. It is tried at steps of less than the gap. */
static bool comes_near(cr_polyline line, cr_polyline other)
{
    for (size_t i = 0; i + 1 < line.count; i++) {
        cr_vec2 from = cr_polyline_point(line, i);
        cr_vec2 to = cr_polyline_point(line, i + 1);
        int steps = (int)(cr_vec2_distance(from, to) / (meeting_gap / 2)) + 1;
        for (size_t k = 0; k + 1 < other.count; k++) {
            cr_capsule near = {cr_polyline_point(other, k), cr_polyline_point(other, k + 1),
                               meeting_gap};
            if (!cr_rect_touches(cr_capsule_bounds(&near),
                                 cr_rect_with(cr_rect_around(from, 0), to)))
                continue;
            for (int step = 0; step <= steps; step++)
                if (cr_capsule_distance(&near, cr_vec2_lerp(from, to, (double)step / steps)) < 0)
                    return true;
        }
    }
    return false;
}

static bool leads(const cr_road_link *link, const cr_road_link *other)
{
    return link->length != other->length ? link->length < other->length : link->id < other->id;
}

typedef struct judge {
    cr_query *query;
    const cr_road_link *link;
    course own, other;
    cr_list links;
    cr_link_rivals *rivals;
} judge;

static craton_status judge_rival(judge *work, const cr_road_link *rival)
{
    craton_error *error = work->query->error;
    cr_link_rivals *rivals = work->rivals;
    course *other = &work->other;
    for (int end = 0; end < 2; end++) {
        cr_capsule disc = cr_link_end_disc(&rival->seats[end], meeting_gap + 1);
        other->has_gate[end] =
            cr_capsules_distance(&rivals->corridor, disc.from) + CR_CORRIDOR_RADIUS < disc.radius;
    }
    CR_TRY(trace_course(work->query, rival, other));
    if (other->points.count == 0)
        return CRATON_OK;
    if (comes_near(line_of(&work->own), line_of(other)) ||
        comes_near(line_of(other), line_of(&work->own)))
        return cr_list_append(&rivals->leaders, rival->seats, leads(rival, work->link) ? 2 : 0,
                              error);

    double radius = CR_CORRIDOR_RADIUS + separation;
    for (int end = 0; end < 2; end++) {
        cr_capsule disc = cr_link_end_disc(&rival->seats[end], radius);
        CR_TRY(cr_list_append(&rivals->kept_off, &disc, !other->has_gate[end], error));
    }
    return cr_add_capsules(&rivals->kept_off, line_of(other), radius, error);
}

static craton_status judge_rivals(judge *work)
{
    cr_query *query = work->query;
    cr_list *corridor = &work->rivals->corridor;
    CR_TRY(trace_course(query, work->link, &work->own));
    if (work->own.points.count == 0)
        return CRATON_OK;
    CR_TRY(cr_add_capsules(corridor, line_of(&work->own), CR_CORRIDOR_RADIUS, query->error));
    cr_rect bounds = cr_rect_expand(cr_capsules_bounds(corridor), -CR_CORRIDOR_RADIUS);
    CR_TRY(cr_find_links(query, bounds, 2 * CR_CORRIDOR_RADIUS + separation, &work->links));
    for (size_t i = 0; i < work->links.count; i++)
        if (cr_link_at(&work->links, i)->id != work->link->id)
            CR_TRY(judge_rival(work, cr_link_at(&work->links, i)));
    return CRATON_OK;
}

static void free_rivals(void *data)
{
    cr_link_rivals *rivals = data;
    cr_list_release(&rivals->corridor);
    cr_list_release(&rivals->kept_off);
    cr_list_release(&rivals->leaders);
    cr_free(rivals);
}

static craton_status make_rivals(void *user, cr_cache_key key, cr_cache_value *value)
{
    (void)key;
    judge *work = user;
    craton_context *context = work->query->context;
    cr_link_rivals *rivals = cr_allocate(context, 1, sizeof *rivals, work->query->error);
    if (!rivals)
        return CRATON_ERROR_MEMORY;
    *rivals = (cr_link_rivals){CR_LIST(context, cr_capsule), CR_LIST(context, cr_capsule),
                               CR_LIST(context, cr_village_seat)};
    work->rivals = rivals;
    work->own = work->other = (course){CR_LIST(context, cr_vec2), {true, true}};
    craton_status status = judge_rivals(work);
    size_t size = sizeof *rivals + rivals->leaders.capacity * sizeof(cr_village_seat) +
                  (rivals->corridor.capacity + rivals->kept_off.capacity) * sizeof(cr_capsule);
    *value = (cr_cache_value){rivals, size, free_rivals};
    cr_list_release(&work->own.points);
    cr_list_release(&work->other.points);
    cr_list_release(&work->links);
    return status;
}

craton_status cr_get_rivals(cr_query *query, const cr_road_link *link,
                            const cr_link_rivals **rivals)
{
    judge work = {.query = query, .link = link};
    return cr_cache_get(&query->cache, cr_link_key(link, CR_LAYER_ROAD_LINKS, CR_LINK_RIVALS),
                        make_rivals, &work, (const void **)rivals);
}
