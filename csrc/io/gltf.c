#include "io/gltf.h"

#include "mesh/values.h"

enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

static const char *const section_names[CR_GLTF_SECTION_COUNT] = {
    [CR_GLTF_SCENES] = "scenes",       [CR_GLTF_NODES] = "nodes",
    [CR_GLTF_MESHES] = "meshes",       [CR_GLTF_MATERIALS] = "materials",
    [CR_GLTF_ACCESSORS] = "accessors", [CR_GLTF_VIEWS] = "bufferViews",
    [CR_GLTF_BUFFERS] = "buffers",
};

static const struct {
    const char *name;
    cr_gltf_encoding encoding;
} semantics[CR_ATTRIBUTE_COUNT] = {
    [CRATON_ATTRIBUTE_POSITION] = {"POSITION", CR_GLTF_AS_IS},
    [CRATON_ATTRIBUTE_NORMAL] = {"NORMAL", CR_GLTF_NORMALS},
    [CRATON_ATTRIBUTE_UV] = {"TEXCOORD_0", CR_GLTF_AS_IS},
    [CRATON_ATTRIBUTE_COLOR] = {"COLOR_0", CR_GLTF_COLORS},
};

cr_gltf cr_gltf_begin(craton_context *context, craton_error *error)
{
    cr_gltf gltf = {.context = context, .error = error, .views = CR_LIST(context, cr_gltf_view)};
    for (int i = 0; i < CR_GLTF_SECTION_COUNT; i++)
        gltf.sections[i] = cr_json_begin(context, 0, error);
    return gltf;
}

void cr_gltf_release(cr_gltf *gltf)
{
    for (int i = 0; i < CR_GLTF_SECTION_COUNT; i++)
        cr_text_release(&gltf->sections[i].text);
    cr_list_release(&gltf->views);
}

cr_json_writer *cr_gltf_open(cr_gltf *gltf, cr_gltf_section section)
{
    cr_json_open_object(&gltf->sections[section], NULL);
    return &gltf->sections[section];
}

int32_t cr_gltf_close(cr_gltf *gltf, cr_gltf_section section)
{
    cr_json_close_object(&gltf->sections[section]);
    if (gltf->status == CRATON_OK)
        gltf->status = gltf->sections[section].text.status;
    return gltf->counts[section]++;
}

int32_t cr_gltf_add_view(cr_gltf *gltf, cr_gltf_view view, cr_gltf_target target)
{
    if (gltf->status == CRATON_OK)
        gltf->status = cr_list_append(&gltf->views, &view, 1, gltf->error);
    uint64_t size = (uint64_t)view.count * view.item_size;
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_VIEWS);
    cr_json_put_integer(json, "buffer", 0);
    cr_json_put_integer(json, "byteOffset", (int64_t)gltf->binary_size);
    cr_json_put_integer(json, "byteLength", (int64_t)size);
    if (target != CR_GLTF_NO_TARGET)
        cr_json_put_integer(json, "target", target);
    gltf->binary_size += (size + 3) / 4 * 4;
    return cr_gltf_close(gltf, CR_GLTF_VIEWS);
}

/* An accessor with a view of its own. `bounds` may be NULL. */
static int32_t add_accessor(cr_gltf *gltf, cr_gltf_view view, cr_gltf_target target,
                            int32_t component, uint32_t width, const cr_bounds *bounds)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    int32_t view_index = cr_gltf_add_view(gltf, view, target);
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_ACCESSORS);
    cr_json_put_integer(json, "bufferView", view_index);
    cr_json_put_integer(json, "componentType", component);
    cr_json_put_integer(json, "count", (int64_t)view.count);
    cr_json_put_string(json, "type", types[width - 1]);
    if (bounds) {
        cr_json_put_floats(json, "min", bounds->low, 3);
        cr_json_put_floats(json, "max", bounds->high, 3);
    }
    return cr_gltf_close(gltf, CR_GLTF_ACCESSORS);
}

static int32_t add_attribute(cr_gltf *gltf, const craton_mesh *mesh, craton_attribute attribute)
{
    uint32_t width = craton_attribute_width(attribute);
    cr_gltf_view view = {cr_mesh_values(mesh, attribute), mesh->vertex_count, width * sizeof(float),
                         semantics[attribute].encoding};
    if (attribute != CRATON_ATTRIBUTE_POSITION)
        return add_accessor(gltf, view, CR_GLTF_VERTICES, FLOAT, width, NULL);
    cr_bounds bounds = cr_mesh_bounds(mesh);
    return add_accessor(gltf, view, CR_GLTF_VERTICES, FLOAT, width, &bounds);
}

static int32_t add_indices(cr_gltf *gltf, const craton_mesh *mesh)
{
    /* The index 65535 means "restart" to a GPU, so glTF forbids it in 16 bits. */
    bool is_short = mesh->vertex_count <= UINT16_MAX;
    cr_gltf_view view = {cr_mesh_indices(mesh), (size_t)mesh->triangle_count * 3,
                         is_short ? sizeof(uint16_t) : sizeof(uint32_t),
                         is_short ? CR_GLTF_SHORT_INDICES : CR_GLTF_AS_IS};
    return add_accessor(gltf, view, CR_GLTF_INDICES, is_short ? UNSIGNED_SHORT : UNSIGNED_INT, 1,
                        NULL);
}

int32_t cr_gltf_add_mesh(cr_gltf *gltf, const craton_mesh *mesh, int32_t material)
{
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_MESHES);
    cr_json_open_array(json, "primitives");
    cr_json_open_object(json, NULL);
    cr_json_open_object(json, "attributes");
    for (craton_attribute i = 0; i < CR_ATTRIBUTE_COUNT; i++)
        if (mesh->attributes[i])
            cr_json_put_integer(json, semantics[i].name, add_attribute(gltf, mesh, i));
    cr_json_close_object(json);
    cr_json_put_integer(json, "indices", add_indices(gltf, mesh));
    cr_json_put_integer(json, "material", material);
    cr_json_close_object(json);
    cr_json_close_array(json);
    return cr_gltf_close(gltf, CR_GLTF_MESHES);
}

int32_t cr_gltf_add_material(cr_gltf *gltf, const cr_gltf_material *material)
{
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_MATERIALS);
    cr_json_open_object(json, "pbrMetallicRoughness");
    cr_json_put_floats(json, "baseColorFactor", material->color, 4);
    cr_json_put_float(json, "metallicFactor", 0); /* Left out, it would be metal. */
    cr_json_put_float(json, "roughnessFactor", material->roughness);
    cr_json_close_object(json);
    return cr_gltf_close(gltf, CR_GLTF_MATERIALS);
}

int32_t cr_gltf_add_node(cr_gltf *gltf, const char *name, int32_t mesh)
{
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_NODES);
    cr_json_put_string(json, "name", name);
    if (mesh != CR_GLTF_NONE)
        cr_json_put_integer(json, "mesh", mesh);
    return cr_gltf_close(gltf, CR_GLTF_NODES);
}

int32_t cr_gltf_add_scene(cr_gltf *gltf, const int32_t *roots, size_t root_count)
{
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_SCENES);
    if (root_count > 0) { /* glTF allows no empty array. */
        cr_json_open_array(json, "nodes");
        for (size_t i = 0; i < root_count; i++)
            cr_json_put_integer(json, NULL, roots[i]);
        cr_json_close_array(json);
    }
    return cr_gltf_close(gltf, CR_GLTF_SCENES);
}

craton_status cr_gltf_finish_json(cr_gltf *gltf, craton_buffer **json)
{
    if (gltf->binary_size > 0) {
        cr_json_put_integer(cr_gltf_open(gltf, CR_GLTF_BUFFERS), "byteLength",
                            (int64_t)gltf->binary_size);
        cr_gltf_close(gltf, CR_GLTF_BUFFERS);
    }
    CR_TRY(gltf->status);

    cr_json_writer root = cr_json_begin(gltf->context, 0, gltf->error);
    cr_json_open_object(&root, NULL);
    cr_json_open_object(&root, "asset");
    cr_json_put_string(&root, "version", "2.0");
    /* With no version number, so that one mesh is the same file in every release. */
    cr_json_put_string(&root, "generator", "Craton");
    cr_json_close_object(&root);
    if (gltf->counts[CR_GLTF_SCENES] > 0)
        cr_json_put_integer(&root, "scene", 0);
    for (int i = 0; i < CR_GLTF_SECTION_COUNT; i++) {
        if (gltf->counts[i] == 0)
            continue;
        const cr_list *members = &gltf->sections[i].text.bytes;
        cr_json_open_array(&root, section_names[i]);
        cr_text_bytes(&root.text, members->items, members->count);
        cr_json_close_array(&root);
    }
    cr_json_close_object(&root);
    return cr_text_finish(&root.text, json);
}
