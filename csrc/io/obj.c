#include "io/obj.h"

#include "core/color.h"
#include "core/job.h"
#include "core/maths.h"
#include "core/number.h"
#include "mesh/values.h"

#include <string.h>

/* A line is a short tag and at most six spellings, or nine indices. */
enum { LONGEST_LINE = 256, LINES_PER_STEP = 1024 };

static char *put_text(char *at, const char *text)
{
    while (*text)
        *at++ = *text++;
    return at;
}

static char *put_floats(char *at, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        *at++ = ' ';
        at = put_text(at, cr_spell_float(values[i]).text);
    }
    return at;
}

static char *put_index(char *at, uint32_t index)
{
    char *end = at;
    for (uint32_t rest = index; rest > 0; rest /= 10)
        end++;
    for (char *digit = end; digit > at; index /= 10)
        *--digit = (char)('0' + index % 10);
    return end;
}

/* Each writes one line but for its end, and returns where it stopped. */
typedef char *(*line_writer)(char *at, const craton_mesh *mesh, size_t index);

static char *put_position(char *at, const craton_mesh *mesh, size_t vertex)
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    const float *colors = cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR);
    at = put_floats(put_text(at, "v"), positions + 3 * vertex, 3);
    for (size_t i = 0; colors && i < 3; i++) {
        /* Blender and three.js take these as sRGB. Four decimals are finer than any screen. */
        double srgb = cr_linear_to_srgb(cr_clamp((double)colors[4 * vertex + i], 0, 1));
        float rounded = (float)(floor(srgb * 1e4 + 0.5) / 1e4);
        at = put_floats(at, &rounded, 1);
    }
    return at;
}

static char *put_uv(char *at, const craton_mesh *mesh, size_t vertex)
{
    const float *uv = cr_mesh_values(mesh, CRATON_ATTRIBUTE_UV) + 2 * vertex;
    const float upward[2] = {uv[0], 1 - uv[1]}; /* OBJ counts v from a picture's bottom. */
    return put_floats(put_text(at, "vt"), upward, 2);
}

static char *put_normal(char *at, const craton_mesh *mesh, size_t vertex)
{
    const float *normals = cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL);
    float unit[3];
    cr_copy_tidy(CRATON_ATTRIBUTE_NORMAL, normals + 3 * vertex, 1, unit);
    return put_floats(put_text(at, "vn"), unit, 3);
}

static char *put_face(char *at, const craton_mesh *mesh, size_t triangle)
{
    bool has_uvs = mesh->attributes[CRATON_ATTRIBUTE_UV] != NULL;
    bool has_normals = mesh->attributes[CRATON_ATTRIBUTE_NORMAL] != NULL;
    at = put_text(at, "f");
    for (size_t i = 0; i < 3; i++) {
        uint32_t number = cr_mesh_indices(mesh)[3 * triangle + i] + 1;
        at = put_index(put_text(at, " "), number);
        if (has_uvs)
            at = put_index(put_text(at, "/"), number);
        if (has_normals)
            at = put_index(put_text(at, has_uvs ? "/" : "//"), number);
    }
    return at;
}

craton_status cr_obj_write_mesh(const void *source, cr_sink sink, craton_error *error)
{
    const craton_mesh *mesh = source;
    const struct {
        line_writer put;
        size_t lines;
    } parts[] = {
        {put_position, mesh->vertex_count},
        {put_uv, mesh->attributes[CRATON_ATTRIBUTE_UV] ? mesh->vertex_count : 0},
        {put_normal, mesh->attributes[CRATON_ATTRIBUTE_NORMAL] ? mesh->vertex_count : 0},
        {put_face, mesh->triangle_count},
    };
    uint64_t total = 0;
    for (size_t part = 0; part < CR_COUNT(parts); part++)
        total += parts[part].lines;
    cr_job job = cr_job_begin(mesh->object.context, "writing", total);

    const char *heading = "# Craton\no mesh\n";
    CR_TRY(cr_sink_write(sink, heading, strlen(heading)));
    for (size_t part = 0; part < CR_COUNT(parts); part++) {
        for (size_t i = 0; i < parts[part].lines; i++) {
            char line[LONGEST_LINE];
            char *end = put_text(parts[part].put(line, mesh, i), "\n");
            CR_TRY(cr_sink_write(sink, line, (size_t)(end - line)));
            if (i % LINES_PER_STEP == LINES_PER_STEP - 1)
                CR_TRY(cr_job_advance(&job, LINES_PER_STEP, error));
        }
    }
    return CRATON_OK;
}
