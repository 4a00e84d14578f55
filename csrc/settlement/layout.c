#include "settlement/layout.h"

#include "geometry/polyline.h"

#define WELL_PAVING_RADIUS 5.2 /* Metres, on a green. */

cr_village_layout cr_village_layout_begin(const craton_style *style, const cr_village_form *form,
                                          uint64_t seed, cr_vec2 center, craton_context *context)
{
    return (cr_village_layout){.style = style,
                               .form = form,
                               .seed = seed,
                               .center = center,
                               .well = center,
                               .has_well = cr_has_fixture(style->fixtures, CR_FIXTURE_WELL),
                               .buildings = CR_LIST(context, cr_building),
                               .fixtures = CR_LIST(context, cr_fixture),
                               .parcels = CR_LIST(context, cr_parcel),
                               .borders = CR_LIST(context, cr_border),
                               .taken = cr_occupancy_begin(context),
                               .levelled = {.context = context}};
}

void cr_village_layout_release(cr_village_layout *village)
{
    cr_list_release(&village->buildings);
    cr_list_release(&village->fixtures);
    cr_list_release(&village->parcels);
    cr_list_release(&village->borders);
    cr_occupancy_release(&village->taken);
    cr_map_release(&village->levelled);
}

static void shift(cr_vec2 *places, size_t count, cr_vec2 by)
{
    for (size_t i = 0; i < count; i++)
        places[i] = cr_vec2_step(places[i], by, 1);
}

static void shift_village(cr_village_layout *village, cr_vec2 by)
{
    shift(&village->center, 1, by);
    shift(&village->well, 1, by);
    for (size_t i = 0; i < village->lane_count; i++)
        shift(village->lanes[i].points, village->lanes[i].count, by);
    for (size_t i = 0; i < village->buildings.count; i++) {
        cr_building *building = (cr_building *)village->buildings.items + i;
        shift(&building->plot.center, 1, by);
        shift(&building->street, 1, by);
    }
    for (size_t i = 0; i < village->fixtures.count; i++)
        shift(&((cr_fixture *)village->fixtures.items)[i].at, 1, by);
    for (size_t i = 0; i < village->parcels.count; i++)
        shift(((cr_parcel *)village->parcels.items)[i].corners, 4, by);
    for (size_t i = 0; i < village->borders.count; i++) {
        cr_border *border = (cr_border *)village->borders.items + i;
        shift(&border->from, 1, by);
        shift(&border->to, 1, by);
    }
}

craton_status cr_copy_village_layout(const cr_village_layout *village, cr_vec2 by,
                                     cr_village_layout *copy, craton_error *error)
{
    craton_context *context = village->buildings.context;
    *copy = *village;
    copy->taken = cr_occupancy_begin(context);
    copy->levelled = (cr_map){.context = context};
    cr_list *lists[] = {&copy->buildings, &copy->fixtures, &copy->parcels, &copy->borders};
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < CR_COUNT(lists); i++) {
        cr_list original = *lists[i];
        *lists[i] = (cr_list){.context = context, .item_size = original.item_size};
        if (status == CRATON_OK)
            status = cr_list_append(lists[i], original.items, original.count, error);
    }
    shift_village(copy, by);
    return status;
}

cr_vec2 cr_lane_direction(const cr_village_lane *lane, size_t index)
{
    return cr_polyline_tangent(CR_POLYLINE(lane->points, lane->count), index);
}

uint32_t cr_count_buildings(const cr_village_layout *village, cr_building_role role)
{
    const cr_building *buildings = village->buildings.items;
    uint32_t count = 0;
    for (size_t i = 0; i < village->buildings.count; i++)
        count += buildings[i].role == role;
    return count;
}

cr_shape2 cr_village_paved_center(const cr_village_layout *village)
{
    bool is_green = village->form->center == CR_CENTER_GREEN;
    return cr_disc_at(village->center, is_green ? WELL_PAVING_RADIUS : village->square_radius);
}
