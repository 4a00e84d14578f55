/* Takes the tour with whole options structs, and again with each cut off after the last member that
 * is set. To the library, the second is what the first will look like once the structs have grown.
 * Both must give the same results. */
#include "released_program.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

craton_error last_error;

/* The program does not link if one has gone. */
static void (*const volatile functions[])(void) = {
#define FUNCTION(name) (void (*)(void))(name),
#include "frozen/functions.inc"
};

#define TOPIC(topic)                                                                               \
    static void init_##topic(void *options, size_t size)                                           \
    {                                                                                              \
        craton_##topic##_options_init(options, size);                                              \
    }
#include "frozen/topics.inc"
#undef TOPIC

static struct {
    const char *name;
    void (*init)(void *options, size_t size);
    bool is_used;
} topics[] = {
#define TOPIC(topic) {#topic, init_##topic, false},
#include "frozen/topics.inc"
};

static bool cuts_options_short;
static void *blocks[256];
static size_t block_count;
static uint64_t hash;

void require(int holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "failed: %s (last error: %s)\n", what, last_error.message);
    _Exit(EXIT_FAILURE);
}

void *new_options(const char *topic, size_t size, size_t needed)
{
    size_t index = 0;
    while (strcmp(topics[index].name, topic) != 0)
        index++;
    size_t kept = cuts_options_short ? needed : size;
    void *options = malloc(kept);
    require(options && block_count < COUNT(blocks), "room for options");
    topics[index].init(options, kept);
    topics[index].is_used = true;
    blocks[block_count++] = options;
    return options;
}

void note(const void *bytes, size_t size)
{
    hash = hash * 31 + craton_seed_from_text(bytes, size);
}

static void ignore_warning(void *user, const char *message)
{
    (void)user;
    (void)message;
}

static uint64_t hash_of_tour(bool is_older)
{
    cuts_options_short = is_older;
    hash = 0;
    craton_hooks hooks = {.struct_size = is_older ? offsetof(craton_hooks, warning) : sizeof hooks,
                          .warning = ignore_warning};
    craton_context *context = NULL;
    MUST(craton_context_create, DEFAULTS(context), &hooks, &context);
    craton_context_get_options(context, DEFAULTS(context));
    tour(context);
    require(craton_context_memory_used(context) == 0, "all memory is given back");
    craton_context_release(context);
    while (block_count > 0)
        free(blocks[--block_count]);
    return hash;
}

int main(void)
{
    for (size_t i = 0; i < COUNT(functions); i++)
        require(functions[i] != NULL, "every function is there");
    uint64_t whole = hash_of_tour(false);
    require(hash_of_tour(true) == whole, "shorter options give the same results");
    for (size_t i = 0; i < COUNT(topics); i++)
        require(topics[i].is_used, topics[i].name);
    printf("%zu functions linked, %zu options structs used\n", COUNT(functions), COUNT(topics));
    return EXIT_SUCCESS;
}
