#include "io/gltf_meshes.h"

#include "core/maths.h"
#include "mesh/material.h"
#include "scene/batches.h"

#include <string.h>

enum { PALETTE_UV_SET = 1 };

cr_gltf_meshes cr_gltf_meshes_begin(cr_gltf *gltf)
{
    return (cr_gltf_meshes){.gltf = gltf,
                            .entries = CR_LIST(gltf->context, cr_gltf_mesh),
                            .numbers = {.context = gltf->context},
                            .materials = {.context = gltf->context}};
}

void cr_gltf_meshes_release(cr_gltf_meshes *meshes)
{
    cr_list_release(&meshes->entries);
    cr_map_release(&meshes->numbers);
    cr_map_release(&meshes->materials);
    for (int i = 0; i < CR_PALETTE_COUNT; i++)
        cr_palette_release(&meshes->palettes[i]);
}

cr_gltf_mesh *cr_gltf_meshes_find(const cr_gltf_meshes *meshes, const craton_mesh *mesh)
{
    uint32_t number = cr_map_find(&meshes->numbers, (uintptr_t)mesh, 0);
    return number == CR_ABSENT ? NULL : (cr_gltf_mesh *)meshes->entries.items + number;
}

craton_status cr_gltf_meshes_note(cr_gltf_meshes *meshes, const craton_mesh *mesh, cr_gltf_use use)
{
    cr_gltf_mesh *known = cr_gltf_meshes_find(meshes, mesh);
    if (known) {
        known->uses[use] = true;
        return CRATON_OK;
    }
    cr_gltf_mesh entry = {
        .mesh = mesh,
        .painted = {.vertex_count = mesh->vertex_count, .indices = cr_mesh_indices(mesh)},
        .indices = CR_GLTF_NONE};
    entry.uses[use] = true;
    uint32_t number = (uint32_t)meshes->entries.count;
    CR_TRY(cr_list_append(&meshes->entries, &entry, 1, meshes->gltf->error));
    return cr_map_put(&meshes->numbers, (uintptr_t)mesh, 0, number, meshes->gltf->error);
}

static void choose_palette(cr_gltf_meshes *meshes, cr_gltf_mesh *entry)
{
    if (!entry->uses[CR_GLTF_DRAWN] || !entry->mesh->attributes[CRATON_ATTRIBUTE_SURFACE])
        return;
    cr_finish first = cr_finish_of_vertex(entry->mesh, 0);
    bool varies = false;
    float peak = 0;
    for (size_t i = 0; i < entry->mesh->vertex_count; i++) {
        cr_finish finish = cr_finish_of_vertex(entry->mesh, i);
        varies = varies || !cr_same_finish(finish, first);
        peak = CR_MAX(peak, cr_finish_peak(finish));
    }
    if (!varies)
        return;
    entry->palette = &meshes->palettes[(peak > 1) + (peak > 10)];
    entry->palette->peak = CR_MAX(entry->palette->peak, peak);
}

static craton_status fill_palette(cr_gltf_meshes *meshes, cr_palette *palette)
{
    cr_gltf_mesh *entries = meshes->entries.items;
    for (cr_palette_detail detail = CR_PALETTE_EXACT; detail <= CR_PALETTE_COARSE; detail++) {
        cr_palette_reset(palette, meshes->gltf->context, detail);
        for (size_t i = 0; i < meshes->entries.count && !palette->is_full; i++)
            if (entries[i].palette == palette)
                CR_TRY(cr_palette_paint(palette, entries[i].mesh, &entries[i].painted,
                                        meshes->gltf->error));
        if (!palette->is_full)
            break;
    }
    return cr_palette_add_textures(palette, meshes->gltf);
}

/* Materials */

typedef struct material {
    cr_finish finish; /* With a palette, it multiplies the textures. */
    const cr_palette *palette;
    bool has_colors;
    bool blends;
} material;

static material material_of(const cr_gltf_mesh *entry, bool blends)
{
    material made = {cr_finish_of_vertex(entry->mesh, 0), entry->palette,
                     entry->mesh->attributes[CRATON_ATTRIBUTE_COLOR] != NULL, blends};
    if (entry->palette) {
        float strength = entry->palette->peak > 0 ? CR_MAX(entry->palette->peak, 1) : 0;
        made.finish = (cr_finish){{strength, strength, strength}, 1};
    }
    return made;
}

static void put_texture(cr_json_writer *json, const char *key, int32_t texture)
{
    cr_json_open_object(json, key);
    cr_json_put_integer(json, "index", texture);
    cr_json_put_integer(json, "texCoord", PALETTE_UV_SET);
    cr_json_close_object(json);
}

static void put_emission(cr_gltf *gltf, cr_json_writer *json, const material *look)
{
    float strength = CR_MAX(cr_finish_peak(look->finish), 1);
    float factor[3];
    for (int i = 0; i < 3; i++)
        factor[i] = look->finish.emission[i] / strength;
    cr_json_put_floats(json, "emissiveFactor", factor, 3);
    if (look->palette)
        put_texture(json, "emissiveTexture", look->palette->emission_texture);
    if (strength > 1) {
        cr_gltf_open_extension(gltf, json, CR_GLTF_EMISSIVE_STRENGTH);
        cr_json_put_float(json, "emissiveStrength", strength);
        cr_gltf_close_extension(json);
    }
}

static int32_t add_material(cr_gltf *gltf, const material *look)
{
    static const float white[4] = {1, 1, 1, 1};
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_MATERIALS);
    cr_json_open_object(json, "pbrMetallicRoughness");
    cr_json_put_floats(json, "baseColorFactor",
                       look->has_colors ? white : cr_default_material.color, 4);
    cr_json_put_float(json, "metallicFactor", 0); /* Left out, it would be metal. */
    cr_json_put_float(json, "roughnessFactor", look->finish.roughness);
    if (look->palette)
        put_texture(json, "metallicRoughnessTexture", look->palette->roughness_texture);
    cr_json_close_object(json);
    if (cr_finish_peak(look->finish) > 0)
        put_emission(gltf, json, look);
    if (look->blends)
        cr_json_put_string(json, "alphaMode", "BLEND");
    return cr_gltf_close(gltf, CR_GLTF_MATERIALS);
}

static craton_status find_material(cr_gltf_meshes *meshes, material look, uint32_t *index)
{
    /* No value of a finish is negative, so the sign bits are free for the flags. Each palette has
     * a strength of its own, which tells them apart. */
    uint64_t key[2];
    memcpy(key, &look.finish, sizeof key);
    key[0] |= (uint64_t)look.has_colors << 31 | (uint64_t)look.blends << 63;
    key[1] |= (uint64_t)(look.palette != NULL) << 31;
    *index = cr_map_find(&meshes->materials, key[0], key[1]);
    if (*index != CR_ABSENT)
        return CRATON_OK;
    *index = (uint32_t)add_material(meshes->gltf, &look);
    return cr_map_put(&meshes->materials, key[0], key[1], *index, meshes->gltf->error);
}

/* Geometry */

enum { POSITION, NORMAL, UV, COLOR, TANGENT, PALETTE_UV, SEMANTIC_COUNT };

static const char *const semantic_names[SEMANTIC_COUNT] = {"POSITION", "NORMAL",  "TEXCOORD_0",
                                                           "COLOR_0",  "TANGENT", "TEXCOORD_1"};

static int32_t add_attribute(cr_gltf *gltf, const cr_gltf_mesh *entry, craton_attribute attribute)
{
    if (!entry->mesh->attributes[attribute])
        return CR_GLTF_NONE;
    bool is_raw = attribute == CRATON_ATTRIBUTE_POSITION || attribute == CRATON_ATTRIBUTE_UV;
    cr_gltf_view view = {.items = cr_mesh_values(entry->mesh, attribute),
                         .count = entry->painted.vertex_count,
                         .item_size = craton_attribute_width(attribute) * sizeof(float),
                         .order = entry->painted.order,
                         .encoding = is_raw ? CR_GLTF_AS_IS : CR_GLTF_TIDY,
                         .attribute = attribute};
    if (attribute != CRATON_ATTRIBUTE_POSITION)
        return cr_gltf_add_floats(gltf, view, CR_GLTF_VERTICES, NULL);
    cr_bounds bounds = cr_mesh_bounds(entry->mesh);
    return cr_gltf_add_floats(gltf, view, CR_GLTF_VERTICES, &bounds);
}

static craton_status add_attributes(cr_gltf *gltf, const cr_gltf_mesh *entry,
                                    int32_t accessors[SEMANTIC_COUNT])
{
    accessors[POSITION] = entry->positions;
    accessors[NORMAL] = add_attribute(gltf, entry, CRATON_ATTRIBUTE_NORMAL);
    accessors[UV] = add_attribute(gltf, entry, CRATON_ATTRIBUTE_UV);
    accessors[COLOR] = add_attribute(gltf, entry, CRATON_ATTRIBUTE_COLOR);
    accessors[TANGENT] = accessors[NORMAL] == CR_GLTF_NONE /* glTF wants both or only normals. */
                             ? CR_GLTF_NONE
                             : add_attribute(gltf, entry, CRATON_ATTRIBUTE_TANGENT);
    accessors[PALETTE_UV] = CR_GLTF_NONE;
    if (!entry->palette)
        return CRATON_OK;

    cr_gltf_view view = {.count = entry->painted.vertex_count, .item_size = 2 * sizeof(float)};
    float *uvs = cr_scratch_allocate(&gltf->kept, view.count, view.item_size, gltf->error);
    if (!uvs)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < view.count; i++)
        cr_palette_uv(entry->palette, entry->painted.spots[i], uvs + 2 * i);
    view.items = uvs;
    accessors[PALETTE_UV] = cr_gltf_add_floats(gltf, view, CR_GLTF_VERTICES, NULL);
    if (accessors[UV] == CR_GLTF_NONE) /* A second set needs a first. */
        accessors[UV] = accessors[PALETTE_UV];
    return CRATON_OK;
}

/* The indices with the `solid` triangles first. */
static const uint32_t *sort_by_blending(cr_gltf *gltf, const cr_gltf_mesh *entry, size_t solid)
{
    size_t count = entry->mesh->triangle_count;
    if (solid == 0 || solid == count)
        return entry->painted.indices;
    uint32_t *sorted = cr_scratch_allocate(&gltf->kept, count, 3 * sizeof *sorted, gltf->error);
    size_t next[2] = {0, solid};
    for (size_t i = 0; sorted && i < count; i++)
        memcpy(sorted + 3 * next[cr_triangle_blends(entry->mesh, i)]++,
               entry->painted.indices + 3 * i, 3 * sizeof *sorted);
    return sorted;
}

static void put_primitive(cr_json_writer *json, const int32_t accessors[SEMANTIC_COUNT],
                          int32_t indices, uint32_t look)
{
    cr_json_open_object(json, NULL);
    cr_json_open_object(json, "attributes");
    for (int i = 0; i < SEMANTIC_COUNT; i++)
        if (accessors[i] != CR_GLTF_NONE)
            cr_json_put_integer(json, semantic_names[i], accessors[i]);
    cr_json_close_object(json);
    cr_json_put_integer(json, "indices", indices);
    cr_json_put_integer(json, "material", look);
    cr_json_close_object(json);
}

static craton_status add_drawn(cr_gltf_meshes *meshes, cr_gltf_mesh *entry)
{
    cr_gltf *gltf = meshes->gltf;
    int32_t accessors[SEMANTIC_COUNT];
    CR_TRY(add_attributes(gltf, entry, accessors));
    size_t blended = cr_mesh_count_blended(entry->mesh);
    const size_t counts[2] = {entry->mesh->triangle_count - blended, blended};
    const uint32_t *indices = sort_by_blending(gltf, entry, counts[0]);
    if (!indices)
        return CRATON_ERROR_MEMORY;

    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_MESHES);
    cr_json_open_array(json, "primitives");
    for (size_t part = 0; part < 2; part++) {
        if (counts[part] == 0)
            continue;
        uint32_t look = 0;
        CR_TRY(find_material(meshes, material_of(entry, part == 1), &look));
        int32_t accessor = cr_gltf_add_indices(gltf, indices + 3 * counts[0] * part, counts[part],
                                               entry->painted.vertex_count);
        put_primitive(json, accessors, accessor, look);
        if (indices == cr_mesh_indices(entry->mesh))
            entry->indices = accessor;
    }
    cr_json_close_array(json);
    entry->index = cr_gltf_close(gltf, CR_GLTF_MESHES);
    return gltf->status;
}

craton_status cr_gltf_meshes_write(cr_gltf_meshes *meshes)
{
    cr_gltf_mesh *entries = meshes->entries.items;
    for (size_t i = 0; i < meshes->entries.count; i++)
        choose_palette(meshes, &entries[i]);
    for (int i = 0; i < CR_PALETTE_COUNT; i++)
        CR_TRY(fill_palette(meshes, &meshes->palettes[i]));
    for (size_t i = 0; i < meshes->entries.count; i++) {
        cr_gltf_mesh *entry = &entries[i];
        const craton_mesh *mesh = entry->mesh;
        entry->positions = add_attribute(meshes->gltf, entry, CRATON_ATTRIBUTE_POSITION);
        if (entry->uses[CR_GLTF_DRAWN])
            CR_TRY(add_drawn(meshes, entry));
        if (entry->uses[CR_GLTF_COLLIDED] && entry->indices == CR_GLTF_NONE)
            entry->indices = cr_gltf_add_indices(meshes->gltf, cr_mesh_indices(mesh),
                                                 mesh->triangle_count, mesh->vertex_count);
    }
    return meshes->gltf->status;
}
