#include "world/map/marks.h"

#include "world/excerpt.h"

#include <string.h>

enum { OUTLINE = 0x20201c, RIM = 0xfaf6ea, ENTRANCE = 0x34283c, SPAWN = 0xc8362c };

static const cr_map_paint white = {RIM, .opacity = 1};
static const cr_map_paint village_outline = {0x38281e, 0.75, .min_radius = 3.5, .border = 1};
static const cr_map_paint village_paint = {0xb8553c, 1, .min_radius = 3.5};

static void draw_mark(const cr_canvas *canvas, double x, double z, uint32_t color)
{
    cr_canvas_draw(canvas, cr_map_disc(x, z, 9 * canvas->unit),
                   (cr_map_paint){OUTLINE, .opacity = 0.55});
    cr_canvas_draw(canvas, cr_map_disc(x, z, 8 * canvas->unit), white);
    cr_canvas_draw(canvas, cr_map_disc(x, z, 6 * canvas->unit),
                   (cr_map_paint){color, .opacity = 1});
}

static void draw_entrance(const cr_canvas *canvas, double x, double z)
{
    draw_mark(canvas, x, z, ENTRANCE);
    cr_footprint door = cr_map_disc(x, z - canvas->unit, 2.4 * canvas->unit);
    cr_canvas_draw(canvas, door, white);
    door.to[1] += (float)(4 * canvas->unit);
    door.is_square = true;
    cr_canvas_draw(canvas, door, white);
}

static void draw_spawn(const cr_canvas *canvas, double x, double z)
{
    draw_mark(canvas, x, z, SPAWN);
    cr_canvas_draw(canvas, cr_map_disc(x, z, 2 * canvas->unit), white);
}

static void draw_village(const cr_canvas *canvas, double x, double z)
{
    cr_canvas_draw(canvas, cr_map_disc(x, z, 0), village_outline);
    cr_canvas_draw(canvas, cr_map_disc(x, z, 0), village_paint);
}

static void draw_kind(const cr_excerpt *excerpt, const cr_canvas *canvas, const char *kind,
                      void (*draw)(const cr_canvas *canvas, double x, double z))
{
    for (size_t i = 0; excerpt && i < excerpt->mark_count; i++)
        if (strcmp(excerpt->marks[i].kind, kind) == 0)
            draw(canvas, excerpt->marks[i].position[0], excerpt->marks[i].position[2]);
}

void cr_draw_marks(const craton_world *world, const cr_canvas *canvas)
{
    if (cr_world_count(world, CRATON_WORLD_ENTRANCE, sizeof(craton_plot)) > 0) {
        const craton_plot *entrance = cr_world_items(world, CRATON_WORLD_ENTRANCE);
        draw_entrance(canvas, (double)entrance->position[0], (double)entrance->position[2]);
    }
    if (cr_world_count(world, CRATON_WORLD_SPAWN, sizeof(double)) >= 4) {
        const double *spawn = cr_world_items(world, CRATON_WORLD_SPAWN);
        draw_spawn(canvas, spawn[0], spawn[2]);
    }
    draw_kind(world->excerpt, canvas, "dungeon", draw_entrance);
    draw_kind(world->excerpt, canvas, "spawn", draw_spawn);
}

void cr_draw_village_marks(const craton_world *world, const cr_canvas *canvas)
{
    draw_kind(world->excerpt, canvas, "village", draw_village);
}
