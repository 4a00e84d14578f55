#include "glue.h"

#include "core/options.h"

#include <math.h>
#include <string.h>

uint32_t glue_options_size(const craton_option_table *table)
{
    return table->size;
}

void glue_options_init(const craton_option_table *table, void *options)
{
    cr_options_init(table, options, table->size);
}

const craton_option *glue_option_at(const craton_option_table *table, uint32_t index)
{
    return index < table->count ? &table->options[index] : NULL;
}

const char *glue_option_name(const craton_option *option)
{
    return option->name;
}

craton_option_type glue_option_type(const craton_option *option)
{
    return option->type;
}

uint32_t glue_option_count(const craton_option *option)
{
    return option->count;
}

const char *glue_option_choice(const craton_option *option, uint32_t index)
{
    return option->choices && index <= option->max ? option->choices[index] : NULL;
}

double glue_option_value(const craton_option *option, const void *options, uint32_t element)
{
    double value = cr_option_get(option, options, element);
    return option->optional && value == option->defaults[element] ? (double)NAN : value;
}

size_t glue_error_size(void)
{
    return sizeof(craton_error);
}

const char *glue_error_message(const craton_error *error)
{
    return error->message;
}

craton_status glue_terrain_chunk(craton_terrain *terrain, int64_t x, int64_t z, uint32_t lod,
                                 const uint32_t *neighbor_lods, craton_chunk **chunk,
                                 craton_error *error)
{
    craton_chunk_spec spec = {.x = x, .z = z, .lod = lod};
    memcpy(spec.neighbor_lods, neighbor_lods, sizeof spec.neighbor_lods);
    return craton_terrain_chunk(terrain, &spec, chunk, error);
}

int64_t glue_spec_x(const craton_chunk_spec *spec)
{
    return spec->x;
}

int64_t glue_spec_z(const craton_chunk_spec *spec)
{
    return spec->z;
}

uint32_t glue_spec_lod(const craton_chunk_spec *spec)
{
    return spec->lod;
}

size_t glue_link_size(void)
{
    return sizeof(craton_graph_link);
}

void glue_link_set(craton_graph_link *links, uint32_t index, const char *name,
                   const craton_graph *graph)
{
    links[index] = (craton_graph_link){name, graph};
}

craton_chunk *glue_changes_added(const craton_changes *changes, uint32_t index)
{
    return index < changes->added_count ? changes->added[index].chunk : NULL;
}

craton_chunk *glue_changes_updated(const craton_changes *changes, uint32_t index)
{
    return index < changes->updated_count ? changes->updated[index].chunk : NULL;
}

const craton_chunk_spec *glue_changes_removed(const craton_changes *changes, uint32_t index)
{
    return index < changes->removed_count ? &changes->removed[index].spec : NULL;
}

uint32_t glue_changes_pending(const craton_changes *changes)
{
    return changes->pending;
}
