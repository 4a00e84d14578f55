/* Method. A smooth noise many provinces wide is folded back and forth over the list of styles. So
 * only neighbours in the list meet, each has the same share of the land, and borders are contours,
 * which finer noise makes wander. */
#include "endless/styles.h"

#include "field/patch_noise.h"
#include "options/type.h"
#include "style/builtin.h"
#include "style/climate.h"

#include <string.h>

/* Metres across a province, at a scale of 1. */
static const double province_size = 10000;
/* The broad noise spans this many provinces either way for each style, over patches that are this
 * many times as wide. */
static const double span_per_style = 1.5, patch_per_span = 0.85;
/* Patches of `size` metres move a border by up to `reach` provinces. */
static const struct {
    double size, reach;
    int octaves;
} wander = {3200, 0.17, 4};
/* In provinces, on each side of a border. */
static const double blend_reach = 0.27;

/* From 0 to the count of styles. */
static double place_in_list(const craton_endless_world *world, cr_vec2 at)
{
    double count = cr_style_count(world);
    double span = span_per_style * count;
    double scale = world->options.scale;
    uint64_t seed = cr_mix(world->pyramid.params.seed ^ CR_GOLDEN_GAMMA);
    double start = count * cr_patch_corner(seed);
    double broad = cr_patches(seed, at.x, at.z, patch_per_span * span * province_size * scale, 2);
    double fine = cr_patches(~seed, at.x, at.z, wander.size * scale, wander.octaves);
    double turns = (start + span * broad + wander.reach * fine) / (2 * count);
    return 2 * count * fabs(turns - floor(turns) - 0.5);
}

cr_style_mix cr_style_mix_at(const craton_endless_world *world, cr_vec2 at)
{
    uint32_t count = cr_style_count(world);
    if (count == 1)
        return (cr_style_mix){0};
    double place = place_in_list(world, at);
    uint32_t border = (uint32_t)cr_clamp(place + 0.5, 1, count - 1);
    double next = cr_smoothstep(-blend_reach, blend_reach, place - border);
    return next < 1 ? (cr_style_mix){border - 1, next} : (cr_style_mix){border, 0};
}

uint32_t cr_style_index_at(const craton_endless_world *world, cr_vec2 at)
{
    cr_style_mix mix = cr_style_mix_at(world, at);
    return mix.first + (mix.next > 0.5);
}

uint32_t cr_styles_under(const craton_endless_world *world, cr_rect area)
{
    enum { STEPS = 16 };
    uint32_t found = 0;
    for (int row = 0; row <= STEPS; row++) {
        for (int column = 0; column <= STEPS; column++) {
            cr_vec2 at = {cr_lerp(area.west, area.east, column / (double)STEPS),
                          cr_lerp(area.north, area.south, row / (double)STEPS)};
            cr_style_mix mix = cr_style_mix_at(world, at);
            found |= (mix.next > 0 ? 3U : 1U) << mix.first;
        }
    }
    return found;
}

/* A list of entries, each of a name of its own. */
typedef struct joined_list {
    const char *what;
    size_t entry_size, most;
    char *entries;
    const char **names;
    size_t count;
} joined_list;

static craton_status join_entry(joined_list *list, const char *name, const void *entry,
                                uint8_t *index, craton_error *error)
{
    size_t found = 0;
    while (found < list->count && strcmp(list->names[found], name) != 0)
        found++;
    if (found == list->most)
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "the styles together have more than %zu %s; give those that are alike the "
                       "same name, or use fewer styles",
                       list->most, list->what);
    *index = (uint8_t)found;
    if (found == list->count) {
        list->names[list->count++] = name;
        memcpy(list->entries + found * list->entry_size, entry, list->entry_size);
    }
    return CRATON_OK;
}

enum { BIOMES, SPECIES, PROPS, LIST_COUNT };

static craton_status join_style(const craton_style *style, uint32_t index, joined_list *lists,
                                cr_joined_styles *joined, craton_error *error)
{
    if (style->climate->has_fixed_rules || style->plants->has_version1_rules)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "the style of a version 1 recipe suits only a finite world; use "
                       "\"temperate\", or a style that is based on it");
    for (size_t i = 0; i < style->biomes->count; i++)
        CR_TRY(join_entry(&lists[BIOMES], craton_style_entry_name(style, "biomes", i),
                          &style->biomes->items[i], &joined->biome_indices[index][i], error));
    for (size_t i = 0; i < style->plants->count; i++)
        CR_TRY(join_entry(&lists[SPECIES], style->plants->species[i].name,
                          &style->plants->species[i], &joined->species_indices[index][i], error));
    for (size_t i = 0; i < style->props->count; i++)
        CR_TRY(join_entry(&lists[PROPS], style->props->kinds[i].name, &style->props->kinds[i],
                          &joined->prop_indices[index][i], error));
    return CRATON_OK;
}

/* Its one reference is never released. Other threads may be changing the style's own count. */
static void make_view(const craton_style *style, const cr_joined_styles *joined, craton_style *view)
{
    size_t start = offsetof(craton_style, memory);
    memcpy((char *)view + start, (const char *)style + start, sizeof *view - start);
    view->object.context = style->object.context;
    atomic_init(&view->object.references, 1);
    view->biomes = &joined->biomes;
    view->plants = &joined->plants;
    view->props = &joined->props;
}

static craton_status join_all(craton_styles styles, cr_joined_styles *joined, craton_error *error)
{
    joined_list lists[LIST_COUNT] = {
        {.what = "biomes", .entry_size = sizeof(cr_biome), .most = CRATON_MAX_STYLE_BIOMES},
        {.what = "plants", .entry_size = sizeof(cr_species), .most = CRATON_MAX_STYLE_PLANTS},
        {.what = "props", .entry_size = sizeof(cr_prop_kind), .most = CRATON_MAX_STYLE_PROPS}};
    for (joined_list *list = lists; list < lists + LIST_COUNT; list++) {
        list->entries = cr_scratch_allocate(&joined->memory, list->most, list->entry_size, error);
        list->names =
            (const char **)cr_scratch_allocate(&joined->memory, list->most, sizeof(char *), error);
        if (!list->entries || !list->names)
            return CRATON_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < styles.count; i++) {
        CR_TRY(join_style(styles.items[i], i, lists, joined, error));
        make_view(styles.items[i], joined, &joined->views[i]);
    }
    joined->biome_names = lists[BIOMES].names;
    joined->biomes = (cr_style_biomes){(const void *)lists[BIOMES].entries, lists[BIOMES].count};
    joined->plants =
        (cr_style_plants){(const void *)lists[SPECIES].entries, lists[SPECIES].count, false};
    joined->props = (cr_style_props){(const void *)lists[PROPS].entries, lists[PROPS].count};
    return CRATON_OK;
}

static craton_status take_usual_style(craton_endless_world *world, craton_error *error)
{
    craton_context *context = world->object.context;
    craton_style *usual = NULL;
    CR_TRY(craton_style_builtin(context, CR_DEFAULT_STYLE, &usual, error));
    const craton_style *item = usual;
    craton_styles list = {&item, 1};
    craton_status status = cr_styles_option.keep(context, NULL, &list, error);
    if (status == CRATON_OK)
        world->options.style = list;
    craton_style_release(usual);
    return status;
}

craton_status cr_join_styles(craton_endless_world *world, craton_error *error)
{
    if (world->options.style.count == 0)
        CR_TRY(take_usual_style(world, error));
    world->style = cr_endless_style(world, 0);
    world->joined = cr_allocate(world->object.context, 1, sizeof *world->joined, error);
    if (!world->joined)
        return CRATON_ERROR_MEMORY;
    memset(world->joined, 0, sizeof *world->joined);
    world->joined->memory.context = world->object.context;
    return join_all(world->options.style, world->joined, error);
}

void cr_joined_styles_free(cr_joined_styles *joined)
{
    if (joined)
        cr_scratch_release(&joined->memory);
    cr_free(joined);
}
