#include "terrain/index_cache.h"

#include "core/list.h"
#include "core/platform.h"

#include <string.h>

/* Of buffers that no chunk holds. A walk at the default resolution needs far less. */
enum { MOST_IDLE_BYTES = 16 << 20, MOST_IDLE_BUFFERS = 512 };

typedef struct entry {
    cr_stitching stitching;
    craton_buffer *indices;
} entry;

struct cr_index_cache {
    cr_monitor lock;
    cr_list entries; /* Oldest first. */
};

craton_status cr_index_cache_create(craton_context *context, cr_index_cache **cache,
                                    craton_error *error)
{
    *cache = cr_allocate(context, 1, sizeof **cache, error);
    if (!*cache)
        return CRATON_ERROR_MEMORY;
    cr_monitor_init(&(*cache)->lock);
    (*cache)->entries = CR_LIST(context, entry);
    return CRATON_OK;
}

void cr_index_cache_free(cr_index_cache *cache)
{
    if (!cache)
        return;
    const entry *entries = cache->entries.items;
    for (size_t i = 0; i < cache->entries.count; i++)
        craton_buffer_release(entries[i].indices);
    cr_list_release(&cache->entries);
    cr_monitor_destroy(&cache->lock);
    cr_free(cache);
}

static craton_buffer *find(const cr_list *list, const cr_stitching *wanted)
{
    const entry *entries = list->items;
    for (size_t i = 0; i < list->count; i++)
        if (entries[i].stitching.cells == wanted->cells &&
            memcmp(entries[i].stitching.strides, wanted->strides, sizeof wanted->strides) == 0)
            return entries[i].indices;
    return NULL;
}

static void forget_oldest_idle(cr_list *list)
{
    entry *entries = list->items;
    size_t bytes = 0;
    size_t buffers = 0;
    for (size_t i = list->count; i-- > 0;) {
        if (entries[i].indices->object.references > 1)
            continue;
        bytes += entries[i].indices->size;
        if (++buffers <= MOST_IDLE_BUFFERS && bytes <= MOST_IDLE_BYTES)
            continue;
        craton_buffer_release(entries[i].indices);
        memmove(entries + i, entries + i + 1, (--list->count - i) * sizeof *entries);
    }
}

static craton_status add(cr_list *list, const cr_stitching *stitching, craton_buffer **indices,
                         craton_error *error)
{
    forget_oldest_idle(list);
    CR_TRY(cr_list_reserve(list, 1, error));
    CR_TRY(cr_buffer_create(list->context, cr_stitching_triangle_count(stitching),
                            3 * sizeof(uint32_t), indices, error));
    cr_stitch(stitching, (*indices)->data);
    return cr_list_append(list, &(entry){*stitching, *indices}, 1, error);
}

craton_status cr_index_cache_get(cr_index_cache *cache, const cr_stitching *stitching,
                                 craton_buffer **indices, craton_error *error)
{
    cr_monitor_lock(&cache->lock);
    *indices = find(&cache->entries, stitching);
    craton_status status = *indices ? CRATON_OK : add(&cache->entries, stitching, indices, error);
    craton_buffer_retain(*indices);
    cr_monitor_unlock(&cache->lock);
    return status;
}
