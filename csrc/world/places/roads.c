#include "world/places/roads.h"

cr_place_def cr_bridge_place(const cr_features *features, size_t index, uint64_t id)
{
    const craton_bridge *bridge = &features->bridges[index];
    const craton_waypoint *deck = features->road_points + bridge->first_point;
    cr_point before = cr_point_load(deck[(bridge->point_count - 1) / 2].position);
    cr_point after = cr_point_load(deck[bridge->point_count / 2].position);
    return (cr_place_def){
        .id = id,
        .kind = "bridge",
        .at = cr_point_scale(cr_point_add(before, after), 0.5),
        .yaw = cr_vec2_yaw(cr_vec2_sub(cr_vec2_xz(bridge->end), cr_vec2_xz(bridge->start)))};
}

craton_status cr_list_bridge_places(const craton_world *own, const craton_world *whole,
                                    cr_list *places, craton_error *error)
{
    (void)own;
    cr_features features = cr_world_features(whole);
    const uint64_t *ids = cr_world_items(whole, CRATON_WORLD_BRIDGE_IDS);
    for (size_t i = 0; i < features.bridge_count; i++)
        CR_TRY(cr_add_place(places, cr_bridge_place(&features, i, ids[i]), error));
    return CRATON_OK;
}
