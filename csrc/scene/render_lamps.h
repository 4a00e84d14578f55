/* A scene's own lights, and the choice among them that keeps thousands affordable. */
#ifndef CR_SCENE_RENDER_LAMPS_H
#define CR_SCENE_RENDER_LAMPS_H

#include "scene/flatten.h"
#include "scene/render_color.h"

enum { CR_LAMP_HANDS = 16, CR_LAMPS_IN_HAND = 24 };

typedef struct cr_lamp {
    double position[3];
    double reach_squared;
    craton_light_type type;
    cr_vec3 axis;
    cr_rgb color; /* What white looks like when it faces the lamp from a metre. */
    float outer_cosine, cone_sharpness;
} cr_lamp;

/* The lamps for one small part of the picture, dealt into hands of which each sample takes one.
 * While they are few, every hand has them all. Otherwise a faint lamp is in only some hands, and
 * counts for more there. */
typedef struct cr_lamp_deal {
    uint32_t counts[CR_LAMP_HANDS];
    struct cr_dealt_lamp {
        const cr_lamp *lamp;
        float weight;
    } hands[CR_LAMP_HANDS][CR_LAMPS_IN_HAND];
} cr_lamp_deal;

typedef struct cr_lamp_light {
    cr_vec3 to_lamp;
    cr_rgb color;
    double distance;
} cr_lamp_light;

cr_lamp cr_lamp_of(const cr_placed_light *placed);

/* Deals the lamps that reach a box. */
void cr_lamps_deal(const cr_lamp *lamps, size_t count, const double low[3], const double high[3],
                   cr_lamp_deal *deal);

/* False if the lamp sheds nothing on the point. */
bool cr_lamp_shine(const cr_lamp *lamp, const double point[3], cr_lamp_light *light);

#endif
