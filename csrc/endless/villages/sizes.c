#include "endless/villages/sizes.h"

#include "core/draw.h"
#include "endless/cover/transition.h"
#include "endless/styles.h"
#include "endless/villages/ids.h"
#include "endless/villages/survey.h"
#include "settlement/fields.h"

/* Metres. The first is past the farmland's radius, for its last fields and for finding a site. */
static const double reach_margin = 150, least_reach = 250;
static const double square_radius = 20, radius_per_root_house = 14;

/* With less room than the first, a village is as small as they come. */
static const double cramped = 0.3, roomy = 0.85, harbour_room = 0.3;

/* Of the roomy ones, and how much larger they are than the style's largest village. */
static const struct {
    double chance, least, most;
} towns = {0.08, 1.15, 1.5};

enum { MAX_HOUSES = 200, NAME_CELLS = 6, NAME_TRIES = 256 };

double cr_village_reach(const craton_style *style, uint32_t houses)
{
    return ceil(
        CR_MAX(cr_farmland_radius(style->farmland->area, houses) + reach_margin, least_reach));
}

/* Most are small. */
static uint32_t draw_houses(const cr_style_villages *style, double room, craton_random *random)
{
    double largest = cr_between(random, style->largest[0], style->largest[1]);
    double smallest = cr_between(random, style->smallest[0], style->smallest[1]);
    double rank = craton_random_uniform(random);
    double share = rank * rank * cr_smoothstep(cramped, roomy, room);
    double houses = cr_lerp(smallest, largest, share);
    if (room >= roomy && cr_chance(random, towns.chance))
        houses = style->largest[1] * cr_between(random, towns.least, towns.most);
    return (uint32_t)cr_clamp(houses + 0.5, 1, MAX_HOUSES);
}

static uint64_t name_cell(double metres)
{
    int64_t cell = (int64_t)floor(metres / CR_VILLAGE_ID_CELL) % NAME_CELLS;
    return (uint64_t)(cell + NAME_CELLS) % NAME_CELLS;
}

/* Names are dealt by their hash among the squares of a small repeating grid, so that neighbours
 * differ without asking each other. */
static cr_name draw_name(uint64_t seed, const cr_village_seat *seat)
{
    uint64_t share = name_cell(seat->at.x) * NAME_CELLS + name_cell(seat->at.z);
    cr_name name = {0};
    for (uint64_t i = 0; i < NAME_TRIES; i++) {
        name = cr_name_for(seat->style, CR_NAME_VILLAGE, cr_seed_at(seat->seed, i));
        if (cr_seed_for(seed, name.text) % ((uint64_t)NAME_CELLS * NAME_CELLS) == share)
            break;
    }
    return name;
}

bool cr_size_planned_seat(const craton_endless_world *world, double room, cr_village_seat *seat)
{
    seat->id = cr_village_id(world, seat->at);
    seat->seed = cr_seed_at(cr_villages_seed(world), seat->id);
    seat->style_index = cr_cover_style_at(world, seat->at);
    seat->style = cr_endless_style(world, seat->style_index);
    const cr_style_villages *style = seat->style->villages;
    craton_random random = cr_stream(seat->seed, "size", 0);
    if (!cr_chance(&random, (style->count[0] + style->count[1]) / 2))
        return false;
    seat->houses = draw_houses(style, room + (seat->is_harbour ? harbour_room : 0), &random);
    seat->radius = square_radius + radius_per_root_house * sqrt((double)seat->houses);
    seat->reach = CR_MIN(cr_village_reach(seat->style, seat->houses), CR_MAX_PLANNED_REACH);
    seat->name = draw_name(cr_villages_seed(world), seat);
    return true;
}
