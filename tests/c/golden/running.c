/* Choosing cases and running one. */
#include "golden.h"

#include <stdio.h>
#include <stdlib.h>

static const golden_case *const lists[] = {
    core_cases,    field_cases, shape_cases,   mesh_cases,    heightmap_cases,
    scene_cases,   tile_cases,  terrain_cases, graph_cases,   graph_recipe_cases,
    village_cases, world_cases, format_cases,  texture_cases, endless_cases};

craton_error last_error;
static const char *running = "golden";

void fail(const char *what)
{
    (void)fprintf(stderr, "%s: failed: %s\nlast error: %s\n", running, what, last_error.message);
    (void)fflush(NULL);
    _Exit(EXIT_FAILURE);
}

const call_watcher *watcher;

void begin_call(void)
{
    if (watcher)
        watcher->begin();
}

bool must_repeat(const char *function, craton_status status, const void *result)
{
    if (watcher && watcher->repeats(function, status, result))
        return true;
    require(status == CRATON_OK, function);
    return false;
}

bool is_full_size(const char *name)
{
    return strncmp(name, "full/", strlen("full/")) == 0;
}

bool is_selected(const char *name, selection chosen)
{
    for (int i = 0; i < chosen.count; i++) {
        if (strncmp(name, chosen.prefixes[i], strlen(chosen.prefixes[i])) == 0)
            return true;
    }
    return chosen.count == 0 && !is_full_size(name);
}

const golden_case *case_at(size_t index, selection chosen)
{
    for (size_t i = 0; i < COUNT(lists); i++) {
        for (const golden_case *entry = lists[i]; entry->name; entry++) {
            if (is_selected(entry->name, chosen) && index-- == 0)
                return entry;
        }
    }
    return NULL;
}

void (*on_hash)(const char *name, uint64_t hash);

void end_part(trial *t, const char *group, const char *part)
{
    char name[96];
    (void)snprintf(name, sizeof(name), "%s/%s/%s", running, group, part);
    if (on_hash)
        on_hash(name, t->hash);
    HASH(t, t->parts);
    t->parts = t->hash;
    t->hash = craton_seed_from_text("", 0);
}

uint64_t hash_of(const golden_case *entry, craton_context *context)
{
    const uint64_t empty = craton_seed_from_text("", 0);
    trial t = {.context = context, .hash = empty};
    craton_random_init(&t.random, 1);
    running = entry->name;
    entry->run(&t);
    require((t.hash != empty) != (t.parts != 0), "it hashes something, whole or all in parts");
    require(craton_context_memory_used(context) == 0, "it releases all that it makes");
    if (t.parts != 0)
        return t.parts;
    if (on_hash)
        on_hash(entry->name, t.hash);
    return t.hash;
}
