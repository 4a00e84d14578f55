#include "io/file.h"

#include "core/maths.h"
#include "core/names.h"
#include "core/platform.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME_TRIES = 10000, MAX_TRANSFER = 1 << 30 };

struct cr_output_state {
    char target[CR_PATH_SIZE];
    char
        temporary[CR_PATH_SIZE + 64]; /* Empty for a pipe or a device, which is written directly. */
    char bytes[1 << 16];
};

bool cr_path_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path);
    size_t count = strlen(ending);
    if (count > length)
        return false;
    for (size_t i = 0; i < count; i++)
        if (cr_lower(path[length - count + i]) != cr_lower(ending[i]))
            return false;
    return true;
}

const char *cr_path_name(const char *path)
{
    const char *name = path + cr_volume_length(path);
    for (const char *at = name; *at; at++)
        if (cr_is_separator(*at))
            name = at + 1;
    return name;
}

craton_status cr_file_fail(const char *verb, const char *path, int code, craton_error *error)
{
    cr_set_error(error, CRATON_ERROR_FILE, "cannot %s %.800s: %s", verb,
                 *path ? path : "an empty path", cr_disk_cause(code));
    if (error)
        error->system_code = code;
    return CRATON_ERROR_FILE;
}

static craton_status open_input(const char *path, cr_handle *handle, uint64_t *size,
                                craton_error *error)
{
    cr_entry entry;
    int code = cr_disk_open(path, handle, &entry);
    if (code)
        return cr_file_fail("read", path, code, error);
    if (entry.kind == CR_ENTRY_FILE) {
        *size = entry.size;
        return CRATON_OK;
    }
    (void)cr_disk_close(*handle);
    return entry.kind == CR_ENTRY_FOLDER
               ? cr_file_fail("read", path, EISDIR, error)
               : cr_file_fail("read the pipe or device", path, ENOTSUP, error);
}

static craton_status read_exactly(cr_handle handle, const char *path, char *bytes, size_t size,
                                  craton_error *error)
{
    for (size_t done = 0, count = 0; done < size; done += count) {
        int code =
            cr_disk_read(handle, bytes + done, CR_MIN(size - done, (size_t)MAX_TRANSFER), &count);
        if (count == 0 && code != EINTR)
            return cr_file_fail("read", path, code ? code : EIO, error);
    }
    return CRATON_OK;
}

craton_status cr_file_peek(const char *path, void *bytes, size_t capacity, uint64_t *file_size,
                           craton_error *error)
{
    cr_handle handle = CR_CLOSED;
    CR_TRY(open_input(path, &handle, file_size, error));
    craton_status status =
        read_exactly(handle, path, bytes, (size_t)CR_MIN(*file_size, capacity), error);
    (void)cr_disk_close(handle);
    return status;
}

static craton_status read_all(craton_context *context, cr_handle handle, const char *path,
                              size_t size, craton_buffer **bytes, craton_error *error)
{
    char *data = cr_allocate(context, size + 1, 1, error);
    if (!data)
        return CRATON_ERROR_MEMORY;
    data[size] = 0;
    craton_status status = read_exactly(handle, path, data, size, error);
    if (status == CRATON_OK)
        return cr_buffer_adopt(context, data, size, bytes, error);
    cr_free(data);
    return status;
}

craton_status cr_file_read(craton_context *context, const char *path, uint64_t limit,
                           craton_buffer **bytes, craton_error *error)
{
    *bytes = NULL;
    cr_handle handle = CR_CLOSED;
    uint64_t size = 0;
    CR_TRY(open_input(path, &handle, &size, error));
    limit = CR_MIN(limit, (uint64_t)PTRDIFF_MAX);
    craton_status status =
        size <= limit
            ? read_all(context, handle, path, (size_t)size, bytes, error)
            : CR_FAIL(error, CRATON_ERROR_LIMIT, "%.800s has %llu bytes, past the limit of %llu",
                      path, (unsigned long long)size, (unsigned long long)limit);
    (void)cr_disk_close(handle);
    return status;
}

static int create_temporary(cr_output *output, const cr_entry *old)
{
    struct cr_output_state *state = output->state;
    int folder = (int)(cr_path_name(state->target) - state->target);
    int code = EEXIST;
    for (int attempt = 0; attempt < MAX_NAME_TRIES && code == EEXIST; attempt++) {
        (void)snprintf(state->temporary, sizeof state->temporary, "%.*s.craton-%lld-%d.tmp", folder,
                       state->target, (long long)cr_process_id(), attempt);
        code = cr_disk_create(state->temporary, old, &output->handle);
    }
    return code;
}

/* Returns an errno, or 0. */
static int open_output(cr_output *output)
{
    output->state->temporary[0] = 0;
    cr_entry old;
    int code = cr_disk_examine(output->path, &old);
    bool exists = code == 0;
    if (!exists && (code != ENOENT || !*cr_path_name(output->path)))
        return code;
    if (exists && old.kind == CR_ENTRY_FOLDER)
        return EISDIR;
    if (exists && old.kind == CR_ENTRY_DEVICE)
        return cr_disk_open_device(output->path, &output->handle);
    /* A rename would replace a read-only file without complaint. */
    code = exists ? cr_disk_check_writable(output->path) : 0;
    if (code == 0)
        code = cr_disk_follow_links(output->path, output->state->target);
    return code ? code : create_temporary(output, exists ? &old : NULL);
}

craton_status cr_output_open(craton_context *context, const char *path, cr_output *output,
                             craton_error *error)
{
    *output = (cr_output){.error = error, .path = path, .handle = CR_CLOSED};
    output->state = cr_allocate(context, 1, sizeof *output->state, error);
    if (!output->state)
        return CRATON_ERROR_MEMORY;
    int code = open_output(output);
    if (code == 0)
        return CRATON_OK;
    cr_free(output->state);
    output->state = NULL;
    return cr_file_fail("write", path, code, error);
}

static void write_through(cr_output *output, const char *bytes, size_t size)
{
    while (size > 0 && output->status == CRATON_OK) {
        size_t count = 0;
        int code = cr_disk_write(output->handle, bytes, CR_MIN(size, (size_t)MAX_TRANSFER), &count);
        if (count == 0 && code != EINTR)
            output->status = cr_file_fail("write", output->path, code ? code : EIO, output->error);
        bytes += count;
        size -= count;
    }
}

static void flush(cr_output *output)
{
    write_through(output, output->state->bytes, output->pending);
    output->pending = 0;
}

void cr_output_write(cr_output *output, const void *bytes, size_t size)
{
    if (size > sizeof output->state->bytes - output->pending)
        flush(output);
    if (size > sizeof output->state->bytes) {
        write_through(output, bytes, size);
    } else if (size > 0) {
        memcpy(output->state->bytes + output->pending, bytes, size);
        output->pending += size;
    }
}

craton_status cr_output_close(cr_output *output)
{
    if (output->handle == CR_CLOSED)
        return output->status;
    flush(output);
    int code = cr_disk_close(output->handle);
    if (code && output->status == CRATON_OK)
        output->status = cr_file_fail("write", output->path, code, output->error);
    output->handle = CR_CLOSED;
    return output->status;
}

craton_status cr_output_finish(cr_output *output, craton_status status)
{
    if (output->status == CRATON_OK)
        output->status = status;
    status = cr_output_close(output);
    struct cr_output_state *state = output->state;
    if (state->temporary[0]) {
        int code = status == CRATON_OK ? cr_disk_rename(state->temporary, state->target) : 0;
        if (code)
            status = cr_file_fail("write", output->path, code, output->error);
        if (status != CRATON_OK)
            cr_disk_remove_file(state->temporary);
    }
    cr_free(state);
    output->state = NULL;
    return status;
}

craton_status cr_file_write(craton_context *context, const char *path, const void *bytes,
                            size_t size, craton_error *error)
{
    cr_output output;
    CR_TRY(cr_output_open(context, path, &output, error));
    cr_output_write(&output, bytes, size);
    return cr_output_finish(&output, CRATON_OK);
}
