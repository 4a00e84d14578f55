/* One target for each reader. libFuzzer and the replay of stored inputs both run these. */
#ifndef TARGETS_H
#define TARGETS_H

#include <craton/craton.h>
#include <stdbool.h>

typedef enum input_form { FORM_BYTES, FORM_PICTURE, FORM_JSON } input_form;

typedef struct fuzz_target {
    const char *name;
    input_form form;
    /* Returns the reader's status. Breaking a rule ends the program. */
    craton_status (*run)(craton_context *context, const char *bytes, size_t size);
    long most_reports; /* Work is cancelled after this many progress reports. */
} fuzz_target;

/* Ends the program if there is none of that name. */
const fuzz_target *find_target(const char *name);

/* Runs it in a context of its own with little memory, and checks that nothing is left there. */
craton_status run_target(const fuzz_target *target, const void *bytes, size_t size);

#endif
