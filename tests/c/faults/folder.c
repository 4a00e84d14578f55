/* The folder that cases save files in. */
#include "faults.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[] = "faults-XXXXXX";

void make_scratch_folder(void)
{
    require(mkdtemp(folder) != NULL, "a folder can be made here");
}

void remove_scratch_folder(void)
{
    require(rmdir(folder) == 0, "the cases leave no file behind");
}

const char *scratch_path(const char *name)
{
    static char path[512];
    require(snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path, "the path fits");
    return path;
}

static void take_file(trial *t, const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    char block[4096];
    size_t size = sizeof block;
    while (size == sizeof block) {
        size = fread(block, 1, sizeof block, file);
        hash_bytes(t, block, size);
    }
    require(fclose(file) == 0 && unlink(path) == 0, path);
}

void take_files(trial *t)
{
    struct dirent **entries;
    int found = scandir(folder, &entries, NULL, alphasort);
    require(found > 2, "something was saved");
    HASH(t, found);
    for (int i = 0; i < found; i++) {
        if (entries[i]->d_type != DT_DIR)
            take_file(t, scratch_path(entries[i]->d_name));
        free(entries[i]);
    }
    free((void *)entries);
}
