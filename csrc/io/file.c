#include "io/file.h"

#include "core/maths.h"
#include "core/names.h"
#include "core/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_PATH = 4096, MAX_LINKS = 40, MAX_NAME_TRIES = 10000, MAX_TRANSFER = 1 << 30 };

struct cr_output_state {
    char target[MAX_PATH];
    char temporary[MAX_PATH + 64]; /* Empty for a pipe or a device, which is written directly. */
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
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

craton_status cr_file_fail(const char *verb, const char *path, int code, craton_error *error)
{
    /* Only an unknown code makes strerror use a shared buffer. */
    const char *cause = strerror(code); /* NOLINT(concurrency-mt-unsafe) */
    cr_set_error(error, CRATON_ERROR_FILE, "cannot %s %.800s: %s", verb,
                 *path ? path : "an empty path", cause);
    if (error)
        error->system_code = code;
    return CRATON_ERROR_FILE;
}

static craton_status open_input(const char *path, int *descriptor, uint64_t *size,
                                craton_error *error)
{
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0)
        return cr_file_fail("read", path, errno, error);
    struct stat facts;
    int code = ENOTSUP;
    if (fstat(*descriptor, &facts) != 0) {
        code = errno;
    } else if (S_ISREG(facts.st_mode)) {
        *size = (uint64_t)facts.st_size;
        return CRATON_OK;
    } else if (S_ISDIR(facts.st_mode)) {
        code = EISDIR;
    }
    (void)close(*descriptor);
    return cr_file_fail(code == ENOTSUP ? "read the pipe or device" : "read", path, code, error);
}

static craton_status read_exactly(int descriptor, const char *path, char *bytes, size_t size,
                                  craton_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read(descriptor, bytes + done, CR_MIN(size - done, (size_t)MAX_TRANSFER));
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return cr_file_fail("read", path, count ? errno : EIO, error);
    }
    return CRATON_OK;
}

craton_status cr_file_peek(const char *path, void *bytes, size_t capacity, uint64_t *file_size,
                           craton_error *error)
{
    int descriptor = -1;
    CR_TRY(open_input(path, &descriptor, file_size, error));
    craton_status status =
        read_exactly(descriptor, path, bytes, (size_t)CR_MIN(*file_size, capacity), error);
    (void)close(descriptor);
    return status;
}

static craton_status read_all(craton_context *context, int descriptor, const char *path,
                              size_t size, craton_buffer **bytes, craton_error *error)
{
    char *data = cr_allocate(context, size + 1, 1, error);
    if (!data)
        return CRATON_ERROR_MEMORY;
    data[size] = 0;
    craton_status status = read_exactly(descriptor, path, data, size, error);
    if (status == CRATON_OK)
        return cr_buffer_adopt(context, data, size, bytes, error);
    cr_free(data);
    return status;
}

craton_status cr_file_read(craton_context *context, const char *path, uint64_t limit,
                           craton_buffer **bytes, craton_error *error)
{
    *bytes = NULL;
    int descriptor = -1;
    uint64_t size = 0;
    CR_TRY(open_input(path, &descriptor, &size, error));
    limit = CR_MIN(limit, (uint64_t)PTRDIFF_MAX);
    craton_status status =
        size <= limit
            ? read_all(context, descriptor, path, (size_t)size, bytes, error)
            : CR_FAIL(error, CRATON_ERROR_LIMIT, "%.800s has %llu bytes, past the limit of %llu",
                      path, (unsigned long long)size, (unsigned long long)limit);
    (void)close(descriptor);
    return status;
}

/* Finds the file that `path` leads to, which need not exist. Returns an errno, or 0. */
static int follow_links(const char *path, char *target)
{
    if (strlen(path) >= MAX_PATH)
        return ENAMETOOLONG;
    memcpy(target, path, strlen(path) + 1);
    for (int depth = 0; depth < MAX_LINKS; depth++) {
        char link[MAX_PATH];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            return 0;
        size_t folder = link[0] == '/' ? 0 : (size_t)(cr_path_name(target) - target);
        if (folder + (size_t)length >= MAX_PATH)
            return ENAMETOOLONG;
        memcpy(target + folder, link, (size_t)length);
        target[folder + (size_t)length] = 0;
    }
    return ELOOP;
}

static int create_temporary(cr_output *output, mode_t mode)
{
    struct cr_output_state *state = output->state;
    int folder = (int)(cr_path_name(state->target) - state->target);
    for (int attempt = 0; attempt < MAX_NAME_TRIES; attempt++) {
        (void)snprintf(state->temporary, sizeof state->temporary, "%.*s.craton-%lld-%d.tmp", folder,
                       state->target, (long long)cr_process_id(), attempt);
        output->descriptor = open(state->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (output->descriptor >= 0)
            return 0;
        if (errno != EEXIST)
            return errno;
    }
    return EEXIST;
}

/* Returns an errno, or 0. */
static int open_output(cr_output *output)
{
    output->state->temporary[0] = 0;
    struct stat old;
    bool exists = stat(output->path, &old) == 0;
    if (!exists && (errno != ENOENT || !*cr_path_name(output->path)))
        return errno;
    if (exists && !S_ISREG(old.st_mode)) {
        output->descriptor = open(output->path, O_WRONLY | O_CLOEXEC);
        return output->descriptor < 0 ? errno : 0;
    }
    /* A rename would replace a read-only file without complaint. */
    if (exists && access(output->path, W_OK) != 0)
        return errno;
    int code = follow_links(output->path, output->state->target);
    if (code == 0)
        code = create_temporary(output, exists ? 0600 : 0666);
#ifndef __wasi__
    if (code == 0 && exists)
        (void)fchmod(output->descriptor, old.st_mode & 0777); /* Not every disk has modes. */
#endif
    return code;
}

craton_status cr_output_open(craton_context *context, const char *path, cr_output *output,
                             craton_error *error)
{
    *output = (cr_output){.error = error, .path = path, .descriptor = -1};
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
        ssize_t count = write(output->descriptor, bytes, CR_MIN(size, (size_t)MAX_TRANSFER));
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            output->status =
                cr_file_fail("write", output->path, count ? errno : EIO, output->error);
        }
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
    if (output->descriptor < 0)
        return output->status;
    flush(output);
    if (close(output->descriptor) != 0 && errno != EINTR && output->status == CRATON_OK)
        output->status = cr_file_fail("write", output->path, errno, output->error);
    output->descriptor = -1;
    return output->status;
}

craton_status cr_output_finish(cr_output *output, craton_status status)
{
    if (output->status == CRATON_OK)
        output->status = status;
    status = cr_output_close(output);
    struct cr_output_state *state = output->state;
    if (state->temporary[0]) {
        if (status == CRATON_OK && rename(state->temporary, state->target) != 0)
            status = cr_file_fail("write", output->path, errno, output->error);
        if (status != CRATON_OK)
            (void)unlink(state->temporary);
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
