/* libFuzzer's entry points. The variable CRATON_FUZZ_TARGET names the target. */
#include "mutations.h"
#include "targets.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
#pragma GCC visibility push(default)
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *child, size_t room, unsigned seed);
#pragma GCC visibility pop
/* NOLINTEND(readability-identifier-naming) */

static const fuzz_target *chosen_target(void)
{
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread. */
    const char *name = getenv("CRATON_FUZZ_TARGET");
    return find_target(name ? name : "");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    (void)run_target(chosen_target(), bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    input_form form = chosen_target()->form;
    size_t changed = 0;
    if (form == FORM_JSON && seed % 4 != 0)
        changed = mutate_json((char *)bytes, size, room, (const char *)bytes, size, seed);
    if (changed == 0)
        changed = LLVMFuzzerMutate(bytes, size, room);
    if (form == FORM_PICTURE && seed % 32 != 0)
        mend_png_checksums(bytes, changed);
    return changed;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *child, size_t room, unsigned seed)
{
    size_t size = first_size < room ? first_size : room;
    memcpy(child, first, size);
    if (chosen_target()->form == FORM_JSON && seed % 4 != 0)
        return mutate_json((char *)child, size, room, (const char *)second, second_size, seed);
    return LLVMFuzzerCustomMutator(child, size, room, seed);
}
