/* Runs a target on stored inputs, with no need of libFuzzer: replay TARGET FILE...
 * A file whose name starts with "seed-" is a clean sample, and must also be accepted. */
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In a block of just its size, so that ASan sees a read past the end. */
static char *read_input(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    (void)fclose(file);
    return bytes;
}

static bool replay(const fuzz_target *target, const char *path)
{
    (void)fprintf(stderr, "%s\n", path);
    size_t size = 0;
    char *bytes = read_input(path, &size);
    if (!bytes) {
        (void)fprintf(stderr, "it is empty or cannot be read\n");
        return false;
    }
    craton_status status = run_target(target, bytes, size);
    free(bytes);
    if (!strstr(path, "/seed-") || status == CRATON_OK || status == CRATON_CANCELLED)
        return true;
    (void)fprintf(stderr, "a clean sample was refused with status %d\n", status);
    return false;
}

int main(int count, char **arguments)
{
    if (count < 3) {
        (void)fprintf(stderr, "usage: replay TARGET FILE...\n");
        return 2;
    }
    bool passed = true;
    for (int i = 2; i < count; i++)
        passed &= replay(find_target(arguments[1]), arguments[i]);
    return passed ? 0 : 1;
}
