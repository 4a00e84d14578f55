/* Changes that keep an input well formed enough to get past a reader's first checks. */
#ifndef MUTATIONS_H
#define MUTATIONS_H

#include <stddef.h>
#include <stdint.h>

/* Gives each chunk of a PNG its right checksum. Other bytes are left alone. */
void mend_png_checksums(uint8_t *bytes, size_t size);

/* Replaces, removes or repeats one JSON value, perhaps with one of `donor`'s, which may be `text`
 * itself. Returns the new size, or 0 if it found nothing to do. */
size_t mutate_json(char *text, size_t size, size_t room, const char *donor, size_t donor_size,
                   uint32_t seed);

#endif
