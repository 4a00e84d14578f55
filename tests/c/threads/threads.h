/* Uses one object from several threads at once, as far as its header allows. Each thread must get
 * the bits that one thread gets alone. `make test-threads` runs this under ThreadSanitizer. */
#ifndef THREADS_H
#define THREADS_H

#include "../golden/golden.h"

enum { THREADS = 4 };

typedef struct shared_case {
    const char *name;
    /* Called afresh for each run, so that the threads race to fill whatever is made on first use.
     */
    void *(*make)(trial *t);
    void (*use)(trial *t, void *object);
    void (*release)(void *object);
} shared_case;

/* Each list ends with a NULL name. */
extern const shared_case reading_cases[];
extern const golden_case editing_cases[];

/* Calls `task` on THREADS threads, which start together, each with a new trial and its number.
 * `hashes` gets those of the trials. */
typedef void (*thread_task)(trial *t, void *data, int number);
void run_together(craton_context *context, thread_task task, void *data, uint64_t *hashes);

/* endless.c */
void stream_endless_world(trial *t);

/* terrains.c. With a layer and a stroke, in chunks of 8 m. */
craton_terrain *sample_terrain(trial *t);
craton_streamer *sample_streamer(craton_terrain *terrain, craton_bool background);
/* Updates until nothing is pending, and returns a hash of the chunks that ignores their order. */
uint64_t settle(craton_streamer *streamer, double x);
/* Builds chunks, and makes every kind of query. */
void read_terrain(trial *t, craton_terrain *terrain);

#endif
