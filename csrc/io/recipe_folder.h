/* The files that lie beside a recipe. */
#ifndef CR_IO_RECIPE_FOLDER_H
#define CR_IO_RECIPE_FOLDER_H

#include "core/recipe.h"

typedef struct cr_recipe_file {
    craton_context *context;
    const char *path;
} cr_recipe_file;

/* `recipe` must outlive the result. */
cr_recipe_folder cr_folder_of(const cr_recipe_file *recipe);

#endif
