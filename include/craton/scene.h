/** Scenes: a tree of named nodes that place meshes, lights and colliders.
 *  Threads may read one scene together; a call that changes it needs it to itself. */
#ifndef CRATON_SCENE_H
#define CRATON_SCENE_H

#include "environment.h"
#include "heightmap.h"
#include "mesh.h"
#include "transform.h"

typedef struct craton_scene craton_scene;

/** A node of one scene. A removed node's number is never given out again. */
typedef uint32_t craton_node;
#define CRATON_ROOT_NODE 0

CRATON_API craton_status craton_scene_create(craton_context *context, craton_scene **scene,
                                             craton_error *error);
CRATON_API void craton_scene_retain(craton_scene *scene);
CRATON_API void craton_scene_release(craton_scene *scene);

/** Adds a child to `parent`. With a NULL `mesh` it is a group. The mesh is shared, not copied, so
 *  any number of nodes may show one. `name`, `transform` and `node` may be NULL. */
CRATON_API craton_status craton_scene_add(craton_scene *scene, craton_node parent, const char *name,
                                          const craton_transform *transform, craton_mesh *mesh,
                                          craton_node *node, craton_error *error);

/** Shows the node's mesh, with its colliders, once for each instance, in one draw call. Instances
 *  are placed within the node, and are copied. */
CRATON_API craton_status craton_scene_set_instances(craton_scene *scene, craton_node node,
                                                    const craton_instance *instances, size_t count,
                                                    craton_error *error);

typedef int32_t craton_collider_shape;
enum {
    CRATON_COLLIDER_BOX = 0,
    CRATON_COLLIDER_SPHERE = 1,
    CRATON_COLLIDER_CAPSULE = 2, /**< Upright. */
    CRATON_COLLIDER_MESH = 3,
    CRATON_COLLIDER_HEIGHTFIELD = 4
};

/** A shape for a physics engine, centred on `offset` within its node. */
typedef struct craton_collider_options {
    uint32_t size;
    craton_collider_shape shape;
    double offset[3];
    double extent[3]; /**< A box's whole width, height and depth. */
    double radius;    /**< Of a sphere or a capsule. */
    double height;    /**< Of a capsule, from tip to tip. */
    double friction;
    double restitution;
} craton_collider_options;

CRATON_API void craton_collider_options_init(craton_collider_options *options, size_t size);
CRATON_API const craton_option_table *craton_collider_options_table(void);

/** A node may have several. `mesh` is for a mesh collider, and NULL takes the node's own.
 *  `heightmap` is for a heightfield. */
CRATON_API craton_status craton_scene_add_collider(craton_scene *scene, craton_node node,
                                                   const craton_collider_options *options,
                                                   craton_mesh *mesh, craton_heightmap *heightmap,
                                                   craton_error *error);

typedef int32_t craton_light_type;
enum { CRATON_LIGHT_POINT = 0, CRATON_LIGHT_SPOT = 1, CRATON_LIGHT_DIRECTIONAL = 2 };

/** As in glTF: a light stands at its node's origin, and shines along its -z. */
typedef struct craton_light_options {
    uint32_t size;
    craton_light_type type;
    /** Candela, or lux for a directional light. As in three.js, pi lux lights white to white. */
    double intensity;
    double range;       /**< Metres at which it has faded to nothing, or CRATON_AUTO for never. */
    double inner_angle; /**< Radians from a spot's axis at which it starts to fade. */
    double outer_angle;
    uint32_t color; /**< sRGB, as 0xRRGGBB. */
    uint32_t reserved;
} craton_light_options;

CRATON_API void craton_light_options_init(craton_light_options *options, size_t size);
CRATON_API const craton_option_table *craton_light_options_table(void);

CRATON_API craton_status craton_scene_set_light(craton_scene *scene, craton_node node,
                                                const craton_light_options *options,
                                                craton_error *error);

CRATON_API craton_status craton_scene_set_environment(craton_scene *scene,
                                                      const craton_environment_options *options,
                                                      craton_error *error);

/** Fills initialised `options`. */
CRATON_API void craton_scene_get_environment(const craton_scene *scene,
                                             craton_environment_options *options);

#endif
