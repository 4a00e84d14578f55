/* Each triangle is clipped by the four sides in turn (Sutherland and Hodgman's method). */
#include "water/mesh_clip.h"

#include "core/map.h"

enum { MAX_CORNERS = 12 };

static const double least_area = 1e-6; /* Square metres, doubled. A smaller sliver is dropped. */

typedef struct corner {
    cr_water_vertex vertex;
    uint32_t index; /* Among the old vertices, or CR_ABSENT for a new one. */
} corner;

typedef struct polygon {
    corner corners[MAX_CORNERS];
    size_t count;
} polygon;

/* Keeps where `sign` times the coordinate on `axis` is no more than that times `limit`. */
static polygon clip_side(const polygon *whole, size_t axis, double sign, float limit)
{
    polygon kept = {.count = 0};
    for (size_t i = 0; i < whole->count && kept.count + 2 <= MAX_CORNERS; i++) {
        const corner *from = &whole->corners[i];
        const corner *to = &whole->corners[(i + 1) % whole->count];
        double from_past = sign * (double)(from->vertex.position[axis] - limit);
        double to_past = sign * (double)(to->vertex.position[axis] - limit);
        if (from_past <= 0)
            kept.corners[kept.count++] = *from;
        if (from_past * to_past >= 0)
            continue;
        corner cut = {
            cr_water_vertex_lerp(&from->vertex, &to->vertex, from_past / (from_past - to_past)),
            CR_ABSENT};
        cut.vertex.position[axis] = limit;
        kept.corners[kept.count++] = cut;
    }
    return kept;
}

static double doubled_area(const corner *a, const corner *b, const corner *c)
{
    cr_vec2 from = cr_vec2_xz(a->vertex.position);
    return fabs(
        cr_vec2_dot(cr_vec2_perpendicular(cr_vec2_sub(cr_vec2_xz(b->vertex.position), from)),
                    cr_vec2_sub(cr_vec2_xz(c->vertex.position), from)));
}

/* `renumbered` has one more than each old vertex's new index, or 0. */
static craton_status add_corner(cr_water_builder *kept, const corner *added, uint32_t *renumbered,
                                craton_error *error)
{
    uint32_t number = added->index == CR_ABSENT ? 0 : renumbered[added->index];
    if (number == 0) {
        CR_TRY(cr_list_append(&kept->vertices, &added->vertex, 1, error));
        number = (uint32_t)kept->vertices.count;
    }
    if (added->index != CR_ABSENT)
        renumbered[added->index] = number;
    return cr_list_append(&kept->indices, &(uint32_t){number - 1}, 1, error);
}

static craton_status clip_all(const cr_water_builder *whole, cr_rect rect, uint32_t *renumbered,
                              cr_water_builder *kept, craton_error *error)
{
    const cr_water_vertex *vertices = whole->vertices.items;
    const uint32_t *indices = whole->indices.items;
    const float limits[4] = {(float)rect.west, (float)rect.east, (float)rect.north,
                             (float)rect.south};
    for (size_t i = 0; i < whole->indices.count; i += 3) {
        polygon part = {.count = 3};
        bool is_inside = true;
        for (size_t j = 0; j < 3; j++) {
            part.corners[j] = (corner){vertices[indices[i + j]], indices[i + j]};
            is_inside &= cr_rect_contains(rect, cr_vec2_xz(part.corners[j].vertex.position));
        }
        for (size_t side = 0; side < 4 && !is_inside; side++)
            part = clip_side(&part, side / 2 * 2, side % 2 ? 1 : -1, limits[side]);
        for (size_t j = 2; j < part.count; j++) {
            const corner *fan[3] = {&part.corners[0], &part.corners[j - 1], &part.corners[j]};
            for (size_t k = 0; k < 3 && doubled_area(fan[0], fan[1], fan[2]) > least_area; k++)
                CR_TRY(add_corner(kept, fan[k], renumbered, error));
        }
    }
    return CRATON_OK;
}

craton_status cr_clip_water(cr_water_builder *builder, cr_rect rect, craton_error *error)
{
    cr_scratch work = {.context = builder->vertices.context};
    uint32_t *renumbered =
        cr_scratch_zeros(&work, builder->vertices.count, sizeof(uint32_t), error);
    if (!renumbered)
        return CRATON_ERROR_MEMORY;
    cr_water_builder whole = *builder;
    *builder = cr_water_builder_begin(work.context);
    builder->gloss = whole.gloss;
    craton_status status = clip_all(&whole, rect, renumbered, builder, error);
    cr_list_release(&whole.vertices);
    cr_list_release(&whole.indices);
    cr_scratch_release(&work);
    return status;
}
