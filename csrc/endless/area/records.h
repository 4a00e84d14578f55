/* The features that touch a rectangle, as an area's public records. */
#ifndef CR_ENDLESS_AREA_RECORDS_H
#define CR_ENDLESS_AREA_RECORDS_H

#include "endless/area/area.h"

/* Each adds its records to the first of `lists`, and their parts to the next. `area` is in world
 * metres. What touches any of some rectangles is just what touches their union. */
typedef craton_status cr_record_lister(cr_query *query, cr_rect area, cr_list *lists);

craton_status cr_list_river_records(cr_query *query, cr_rect area, cr_list *lists);
craton_status cr_list_lake_records(cr_query *query, cr_rect area, cr_list *lists);
craton_status cr_list_village_records(cr_query *query, cr_rect area, cr_list *lists);
craton_status cr_list_road_records(cr_query *query, cr_rect area, cr_list *lists);
craton_status cr_list_bridge_records(cr_query *query, cr_rect area, cr_list *lists);

#endif
