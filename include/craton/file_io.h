/** Files of your own, written as Craton writes all of its. Thread safe. */
#ifndef CRATON_FILE_IO_H
#define CRATON_FILE_IO_H

#include "context.h"

/** Writes the bytes under a hidden name, syncs them, and renames the file to `path`. So a failure,
 *  a kill or a power cut leaves the old file or the new one, whole. A replaced file keeps its
 *  permissions, and a link is followed. Hidden files that killed saves left there are removed. */
CRATON_API craton_status craton_file_save(craton_context *context, const void *bytes, size_t size,
                                          const char *path, craton_error *error);

#endif
