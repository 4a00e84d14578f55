/* Wording a JSON syntax error for the person who edited the file. */
#ifndef CR_CORE_JSON_COMPLAINT_H
#define CR_CORE_JSON_COMPLAINT_H

#include "core/error.h"

/* Sets CRATON_ERROR_FORMAT with the line and column of byte `at`, the `problem`, and the likely
 * cause if it is a common slip. */
void cr_json_complain(const char *text, size_t size, size_t at, const char *problem,
                      craton_error *error);

#endif
