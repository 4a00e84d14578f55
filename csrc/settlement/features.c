#include "settlement/features.h"

#include "style/naming.h"

cr_village_features cr_village_features_begin(craton_context *context)
{
    return (cr_village_features){CR_LIST(context, craton_settlement), CR_LIST(context, craton_plot),
                                 CR_LIST(context, craton_gate)};
}

void cr_village_features_release(cr_village_features *features)
{
    cr_list_release(&features->villages);
    cr_list_release(&features->plots);
    cr_list_release(&features->gates);
}

void cr_point_at_village_features(const cr_village_features *features, cr_features *view)
{
    view->villages = features->villages.items;
    view->village_count = features->villages.count;
    view->plots = features->plots.items;
    view->plot_count = features->plots.count;
    view->gates = features->gates.items;
    view->gate_count = features->gates.count;
}

static craton_plot plot_of(const cr_building *building, uint32_t village)
{
    const cr_shape2 *box = &building->plot;
    return (craton_plot){
        .position = {(float)box->center.x, (float)building->level, (float)box->center.z},
        .yaw = (float)cr_vec2_yaw(box->facing),
        .width = (float)(2 * box->half_width),
        .depth = (float)(2 * box->half_depth),
        .village = village,
        .kind = (uint32_t)building->role};
}

static craton_gate gate_of(const cr_raster *raster, const cr_village_lane *lane, uint32_t village)
{
    cr_vec2 end = cr_lane_end(lane);
    cr_vec2 out = cr_lane_end_direction(lane);
    return (craton_gate){
        .position = {(float)end.x, (float)cr_raster_height_at(raster, end.x, end.z), (float)end.z},
        .direction = {(float)out.x, (float)out.z},
        .width = (float)lane->width,
        .village = village};
}

craton_status cr_list_village_features(const cr_raster *raster, const cr_village_layout *village,
                                       cr_village_features *features, craton_error *error)
{
    uint32_t index = (uint32_t)features->villages.count;
    craton_settlement settlement = {
        .position = {(float)village->center.x, (float)village->level, (float)village->center.z},
        .radius = (float)village->radius,
        .first_plot = (uint32_t)features->plots.count,
        .plot_count = (uint32_t)village->buildings.count,
        .first_gate = (uint32_t)features->gates.count,
        .houses = village->houses,
        .pinned = village->pinned};
    cr_fit_name(settlement.name, sizeof settlement.name, village->name);

    const cr_building *buildings = village->buildings.items;
    for (size_t i = 0; i < village->buildings.count; i++) {
        craton_plot plot = plot_of(&buildings[i], index);
        CR_TRY(cr_list_append(&features->plots, &plot, 1, error));
    }
    for (size_t i = 0; i < village->lane_count; i++) {
        if (village->lanes[i].count == 0 || !village->lanes[i].has_gate)
            continue;
        craton_gate gate = gate_of(raster, &village->lanes[i], index);
        CR_TRY(cr_list_append(&features->gates, &gate, 1, error));
        settlement.gate_count++;
    }
    return cr_list_append(&features->villages, &settlement, 1, error);
}
