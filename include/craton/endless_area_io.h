/** An area of an endless world as a folder for an engine. */
#ifndef CRATON_ENDLESS_AREA_IO_H
#define CRATON_ENDLESS_AREA_IO_H

#include "endless_area.h"
#include "world_io.h"

/** As `craton_world_save_with_scene`. All is in metres from the manifest's "origin". The saved
 *  spawn point is the world's if that is in the area, and otherwise the open ground nearest to its
 *  middle. */
CRATON_API craton_status craton_area_save(const craton_area *area, const craton_scene *scene,
                                          const char *folder,
                                          const craton_world_save_options *options,
                                          craton_error *error);

#endif
