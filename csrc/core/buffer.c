#include "core/buffer.h"

#include <string.h>

craton_status cr_buffer_adopt(craton_context *context, void *data, size_t size,
                              craton_buffer **buffer, craton_error *error)
{
    *buffer = cr_object_create(context, sizeof **buffer, error);
    if (!*buffer) {
        cr_free(data);
        return CRATON_ERROR_MEMORY;
    }
    (*buffer)->data = data;
    (*buffer)->size = size;
    return CRATON_OK;
}

craton_status cr_buffer_create(craton_context *context, size_t count, size_t item_size,
                               craton_buffer **buffer, craton_error *error)
{
    *buffer = NULL;
    void *data = cr_allocate(context, count, item_size, error);
    if (!data)
        return CRATON_ERROR_MEMORY;
    return cr_buffer_adopt(context, data, count * item_size, buffer, error);
}

craton_status cr_buffer_copy(craton_context *context, const void *items, size_t count,
                             size_t item_size, craton_buffer **buffer, craton_error *error)
{
    CR_TRY(cr_buffer_create(context, count, item_size, buffer, error));
    if (count > 0)
        memcpy((*buffer)->data, items, count * item_size);
    return CRATON_OK;
}

craton_status cr_buffer_slice(craton_buffer *whole, size_t start, size_t size,
                              craton_buffer **buffer, craton_error *error)
{
    *buffer = cr_object_create(whole->object.context, sizeof **buffer, error);
    if (!*buffer)
        return CRATON_ERROR_MEMORY;
    cr_object_retain(whole);
    (*buffer)->whole = whole;
    (*buffer)->data = (char *)whole->data + start;
    (*buffer)->size = size;
    return CRATON_OK;
}

craton_status craton_buffer_create(craton_context *context, size_t size, craton_buffer **buffer,
                                   craton_error *error)
{
    CR_REQUIRE_RESULT(buffer, error);
    CR_REQUIRE(context, error);
    return cr_buffer_create(context, size, 1, buffer, error);
}

void craton_buffer_retain(craton_buffer *buffer)
{
    cr_object_retain(buffer);
}

void craton_buffer_release(craton_buffer *buffer)
{
    if (!cr_object_release(buffer))
        return;
    if (buffer->whole)
        craton_buffer_release(buffer->whole);
    else
        cr_free(buffer->data);
    cr_object_destroy(buffer);
}

void *craton_buffer_data(const craton_buffer *buffer)
{
    return buffer ? buffer->data : NULL;
}

size_t craton_buffer_size(const craton_buffer *buffer)
{
    return buffer ? buffer->size : 0;
}
