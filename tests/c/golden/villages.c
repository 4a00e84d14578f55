/* Houses, trees, props and villages. */
#include "golden.h"

#define TAKE_PREFAB(t, name, ...)                                                                  \
    do {                                                                                           \
        craton_scene *prefab;                                                                      \
        MUST(craton_prefab_##name, (t)->context, __VA_ARGS__, &prefab);                            \
        take_scene(t, prefab);                                                                     \
    } while (0)

static void houses(trial *t)
{
    DEFAULTS(house, options);
    options.hipped = options.wing = options.timber = options.chimney = options.lit = 0.5;
    options.wall_height[1] = 5;
    for (options.seed = 0; options.seed < 8; options.seed++)
        TAKE_PREFAB(t, house, NULL, &options);
}

static void props(trial *t)
{
    DEFAULTS(tree, tree);
    for (tree.type = 0; tree.type <= CRATON_TREE_ROUND; tree.type++)
        TAKE_PREFAB(t, tree, &tree);
    TAKE_PREFAB(t, rock, NULL);
    TAKE_PREFAB(t, grass_tuft, NULL);
    TAKE_PREFAB(t, lamp_post, NULL);
    TAKE_PREFAB(t, well, NULL);
    TAKE_PREFAB(t, stall, NULL);
    TAKE_PREFAB(t, fence, NULL);
    DEFAULTS(prefab_ground, ground);
    ground.width = 30;
    for (ground.pattern = 0; ground.pattern <= CRATON_GROUND_MEADOW; ground.pattern++)
        TAKE_PREFAB(t, ground, &ground);
}

static void layouts(trial *t)
{
    DEFAULTS(village, options);
    options.seed = 3;
    options.houses = 6;
    options.trees = 12;
    options.gardens = 0.8;
    for (options.layout = 0; options.layout <= CRATON_VILLAGE_STREET; options.layout++) {
        craton_scene *scene;
        MUST(craton_village, t->context, NULL, NULL, 0, &options, NULL, &scene);
        take_scene(t, scene);
    }
}

const golden_case village_cases[] = {
    {"village/houses", houses},
    {"village/props", props},
    {"village/layouts", layouts},
    {NULL, NULL},
};
