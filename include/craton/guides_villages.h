/** The guide for a village. */
#ifndef CRATON_GUIDES_VILLAGES_H
#define CRATON_GUIDES_VILLAGES_H

#include "guides.h"

/** A world has these besides the CRATON_MAX_VILLAGES of its own. */
#define CRATON_MAX_VILLAGE_GUIDES 1024

/** Streets of one village. */
#define CRATON_MAX_VILLAGE_STREETS 12

/** A village, with its well at `at`. To fit, it builds closer, and on terraces up to a grade of
 *  0.6. Then it gives up its streets, yaw and form, moves by up to 60 m, and leaves out up to 40%
 *  of its houses. Failing that, it moves to about the nearest place with room. It warns of each.
 *  The planner's own villages make way for it, and it makes way for earlier guides. */
typedef struct craton_village_guide_options {
    uint32_t struct_size;
    int32_t houses; /**< Up to 200. 0 is drawn from the style's range, or is what fits. */
    double at[2];
    /** Radians about y, at which its main street leaves the square. At 0 that is towards +z.
     *  CRATON_AUTO follows the ground. */
    double yaw;
    double id;
    uint64_t seed; /**< CRATON_INHERIT_SEED takes one from the stage's and the id. */
    /** 1 asks for a dock, and moves to a shore for it. 0 is none. With -1 it has one if there is a
     *  low shore within about 100 m. */
    int32_t harbour;
    int32_t dead_ends; /**< So many of the last `streets` end at a house, and not in a gate. */
    /** It may move by 60 m, lose 40% of its houses and take other streets with no warning. */
    craton_bool approximate;
    uint32_t reserved;
    /** Points of 2 or more streets, or none to follow the ground. Each street starts by repeating
     *  `at`, or a point of one of the first two, which are the halves of the main street. */
    craton_list streets;
    const char *name; /**< NULL takes one from the style. */
    /** One of the style's forms, or NULL for one that suits. With `streets`, it is only a
     *  preference, and the style need not have it. */
    const char *form;
} craton_village_guide_options;

CRATON_API void craton_village_guide_options_init(craton_village_guide_options *options,
                                                  size_t size);
CRATON_API const craton_option_table *craton_village_guide_options_table(void);

#endif
