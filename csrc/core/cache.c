#include "core/cache.h"

#include "core/platform.h"
#include "core/worker.h"

/* About what an entry and its blocks' headers cost, so that empty values count too. */
enum { ENTRY_OVERHEAD = 384 };

typedef struct entry {
    cr_cache_key key;
    cr_cache_value value;
    int64_t maker;               /* The process in which it is being made, or 0 once it is ready. */
    uint32_t holders;            /* With none, it is in the ring of idle entries. */
    uint32_t index;              /* In `entries`. */
    struct entry *older, *newer; /* In that ring. */
} entry;

struct cr_cache {
    craton_context *context; /* The only member that may be read without the lock. */
    cr_monitor monitor;
    uint64_t size, max_size;
    cr_list entries; /* Pointers. */
    cr_map places;   /* In `entries`. */
    entry idle;      /* The ring's ends: its `newer` is the oldest. */
};

static uint64_t first_word(cr_cache_key key)
{
    return (uint64_t)key.x << 8 | key.layer;
}

static uint64_t second_word(cr_cache_key key)
{
    return (uint64_t)key.z << 8 | key.part;
}

static entry *look_up(const cr_map *places, const cr_list *entries, cr_cache_key key)
{
    uint32_t index = cr_map_find(places, first_word(key), second_word(key));
    return index == CR_ABSENT ? NULL : ((entry **)entries->items)[index];
}

craton_status cr_cache_create(craton_context *context, uint64_t max_size, cr_cache **cache,
                              craton_error *error)
{
    cr_cache *made = *cache = cr_allocate(context, 1, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *made = (cr_cache){.context = context,
                       .max_size = max_size,
                       .entries = CR_LIST(context, entry *),
                       .places.context = context,
                       .idle = {.older = &made->idle, .newer = &made->idle}};
    cr_monitor_init(&made->monitor);
    return CRATON_OK;
}

static void release_value(cr_cache_value value)
{
    if (value.data)
        value.release(value.data);
}

static void leave_ring(const entry *item)
{
    item->older->newer = item->newer;
    item->newer->older = item->older;
}

static void remove_entry(cr_cache *cache, entry *item)
{
    entry **entries = (entry **)cache->entries.items;
    entry *last = entries[--cache->entries.count];
    last->index = item->index;
    entries[last->index] = last;
    cr_map_remove(&cache->places, first_word(last->key), second_word(last->key));
    cr_map_remove(&cache->places, first_word(item->key), second_word(item->key));
    if (last != item) /* It has just made room. */
        (void)cr_map_put(&cache->places, first_word(last->key), second_word(last->key), last->index,
                         NULL);
    cache->size -= item->value.size + ENTRY_OVERHEAD;
    release_value(item->value);
    cr_free(item);
}

static void evict(cr_cache *cache)
{
    while (cache->size > cache->max_size && cache->idle.newer != &cache->idle) {
        entry *oldest = cache->idle.newer;
        leave_ring(oldest);
        remove_entry(cache, oldest);
    }
}

void cr_cache_free(cr_cache *cache)
{
    if (!cache)
        return;
    while (cache->entries.count > 0)
        remove_entry(cache, *(entry **)cache->entries.items);
    cr_list_release(&cache->entries);
    cr_map_release(&cache->places);
    cr_monitor_destroy(&cache->monitor);
    cr_free(cache);
}

uint64_t cr_cache_size(cr_cache *cache)
{
    cr_monitor_lock(&cache->monitor);
    uint64_t size = cache->size;
    cr_monitor_unlock(&cache->monitor);
    return size;
}

cr_cache_query cr_cache_query_begin(cr_cache *cache, craton_error *error)
{
    craton_context *context = cache->context;
    return (cr_cache_query){cache, CR_LIST(context, entry *), {.context = context}, error};
}

void cr_cache_query_end(cr_cache_query *query)
{
    cr_cache *cache = query->cache;
    cr_monitor_lock(&cache->monitor);
    for (size_t i = 0; i < query->held.count; i++) {
        entry *item = ((entry **)query->held.items)[i];
        if (--item->holders > 0)
            continue;
        item->older = cache->idle.older;
        item->newer = &cache->idle;
        item->older->newer = cache->idle.older = item;
    }
    evict(cache);
    cr_monitor_unlock(&cache->monitor);
    cr_list_release(&query->held);
    cr_map_release(&query->places);
    *query = cr_cache_query_begin(cache, query->error);
}

static craton_status reserve_place(cr_list *entries, cr_map *places, craton_error *error)
{
    CR_TRY(cr_list_reserve(entries, 1, error));
    return cr_map_reserve(places, entries->count + 1, error);
}

/* After `reserve_place`. */
static void add_to(cr_list *entries, cr_map *places, entry *item)
{
    (void)cr_map_put(places, first_word(item->key), second_word(item->key),
                     (uint32_t)entries->count, NULL);
    ((entry **)entries->items)[entries->count++] = item;
}

/* Under the lock, of an entry that is ready. */
static const void *hold(cr_cache_query *query, entry *item)
{
    if (item->holders++ == 0)
        leave_ring(item);
    add_to(&query->held, &query->places, item);
    return item->value.data;
}

craton_status cr_cache_find(cr_cache_query *query, cr_cache_key key, const void **data)
{
    entry *item = look_up(&query->places, &query->held, key);
    *data = item ? item->value.data : NULL;
    if (item)
        return CRATON_OK;
    CR_TRY(reserve_place(&query->held, &query->places, query->error));
    cr_cache *cache = query->cache;
    cr_monitor_lock(&cache->monitor);
    item = look_up(&cache->places, &cache->entries, key);
    if (item && !item->maker)
        *data = hold(query, item);
    cr_monitor_unlock(&cache->monitor);
    return CRATON_OK;
}

/* Under the lock. The entry is ready, or else the caller's to make. */
static craton_status claim(cr_cache *cache, cr_cache_key key, entry **item, craton_error *error)
{
    *item = look_up(&cache->places, &cache->entries, key);
    if (*item && !(*item)->maker)
        return CRATON_OK;
    /* A fork copies no threads, so another process's claim will never be met. */
    int64_t process = cr_process_id();
    while (*item && (*item)->maker == process) {
        cr_monitor_wait(&cache->monitor);
        *item = look_up(&cache->places, &cache->entries, key);
    }
    if (*item) {
        (*item)->maker = (*item)->maker ? process : 0;
        return CRATON_OK;
    }
    CR_TRY(reserve_place(&cache->entries, &cache->places, error));
    *item = cr_allocate(cache->context, 1, sizeof **item, error);
    if (!*item)
        return CRATON_ERROR_MEMORY;
    **item = (entry){
        .key = key, .maker = process, .holders = 1, .index = (uint32_t)cache->entries.count};
    add_to(&cache->entries, &cache->places, *item);
    cache->size += ENTRY_OVERHEAD;
    return CRATON_OK;
}

static craton_status make_entry(cr_cache_query *query, entry *item, cr_cache_maker *make,
                                void *user)
{
    cr_cache_value value = {0};
    cr_thread_role role = {.stop = cr_current_role().stop, .is_awaited = true};
    cr_thread_role *last = cr_swap_role(&role);
    craton_status status = make(user, item->key, &value);
    cr_swap_role(last);
    if (status == CRATON_OK)
        status = reserve_place(&query->held, &query->places, query->error);

    cr_cache *cache = query->cache;
    cr_monitor_lock(&cache->monitor);
    item->value = value;
    item->maker = 0;
    cache->size += value.size;
    if (status == CRATON_OK)
        add_to(&query->held, &query->places, item);
    else
        remove_entry(cache, item);
    evict(cache);
    cr_monitor_wake_all(&cache->monitor);
    cr_monitor_unlock(&cache->monitor);
    return status;
}

craton_status cr_cache_get(cr_cache_query *query, cr_cache_key key, cr_cache_maker *make,
                           void *user, const void **data)
{
    entry *item = look_up(&query->places, &query->held, key);
    if (!item) {
        CR_TRY(reserve_place(&query->held, &query->places, query->error));
        cr_monitor_lock(&query->cache->monitor);
        craton_status status = claim(query->cache, key, &item, query->error);
        bool is_ready = status == CRATON_OK && !item->maker;
        if (is_ready)
            hold(query, item);
        cr_monitor_unlock(&query->cache->monitor);
        CR_TRY(status);
        if (!is_ready)
            CR_TRY(make_entry(query, item, make, user));
    }
    *data = item->value.data;
    return CRATON_OK;
}
