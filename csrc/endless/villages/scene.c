#include "endless/villages/scene.h"

craton_status cr_add_endless_villages(cr_query *query, cr_window window, cr_vec2 origin,
                                      craton_scene *scene)
{
    (void)query;
    (void)window;
    (void)origin;
    (void)scene;
    return CRATON_OK;
}
