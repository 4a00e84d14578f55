#include "io/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static int code_of(long result)
{
    return result < 0 ? errno : 0;
}

bool cr_is_separator(char letter)
{
    return letter == '/';
}

size_t cr_volume_length(const char *path)
{
    (void)path;
    return 0;
}

const char *cr_disk_cause(int code)
{
    /* Only an unknown code makes strerror use a shared buffer. */
    return strerror(code); /* NOLINT(concurrency-mt-unsafe) */
}

static cr_entry entry_of(const struct stat *facts)
{
    cr_entry_kind other = S_ISDIR(facts->st_mode) ? CR_ENTRY_FOLDER : CR_ENTRY_DEVICE;
    return (cr_entry){.kind = S_ISREG(facts->st_mode) ? CR_ENTRY_FILE : other,
                      .size = (uint64_t)facts->st_size,
                      .permissions = facts->st_mode & 0777};
}

int cr_disk_examine(const char *path, cr_entry *entry)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return errno;
    *entry = entry_of(&facts);
    return 0;
}

int cr_disk_check_writable(const char *path)
{
    return code_of(access(path, W_OK));
}

int cr_disk_follow_links(const char *path, char target[CR_PATH_SIZE])
{
    if (strlen(path) >= CR_PATH_SIZE)
        return ENAMETOOLONG;
    memcpy(target, path, strlen(path) + 1);
    for (int depth = 0; depth < MAX_LINKS; depth++) {
        char link[CR_PATH_SIZE];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            return 0;
        const char *slash = strrchr(target, '/');
        size_t folder = link[0] == '/' || !slash ? 0 : (size_t)(slash + 1 - target);
        if (folder + (size_t)length >= CR_PATH_SIZE)
            return ENAMETOOLONG;
        (void)snprintf(target + folder, CR_PATH_SIZE - folder, "%.*s", (int)length, link);
    }
    return ELOOP;
}

int cr_disk_open(const char *path, cr_handle *handle, cr_entry *entry)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno;
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) {
        int code = errno;
        (void)close(descriptor);
        return code;
    }
    *handle = descriptor;
    *entry = entry_of(&facts);
    return 0;
}

int cr_disk_open_device(const char *path, cr_handle *handle)
{
    *handle = open(path, O_WRONLY | O_CLOEXEC);
    return code_of(*handle);
}

int cr_disk_create(const char *path, const cr_entry *model, cr_handle *handle)
{
    *handle = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, model ? 0600 : 0666);
    if (*handle < 0)
        return errno;
#ifndef __wasi__
    if (model)
        (void)fchmod((int)*handle, (mode_t)model->permissions); /* Not every disk has modes. */
#endif
    return 0;
}

int cr_disk_read(cr_handle handle, void *bytes, size_t size, size_t *count)
{
    ssize_t moved = read((int)handle, bytes, size);
    *count = moved < 0 ? 0 : (size_t)moved;
    return code_of(moved);
}

int cr_disk_write(cr_handle handle, const void *bytes, size_t size, size_t *count)
{
    ssize_t moved = write((int)handle, bytes, size);
    *count = moved < 0 ? 0 : (size_t)moved;
    return code_of(moved);
}

int cr_disk_close(cr_handle handle)
{
    return close((int)handle) == 0 || errno == EINTR ? 0 : errno;
}

int cr_disk_rename(const char *from, const char *to)
{
    return code_of(rename(from, to));
}

int cr_disk_make_folder(const char *path)
{
    return code_of(mkdir(path, 0777));
}

void cr_disk_remove_file(const char *path)
{
    (void)unlink(path);
}

void cr_disk_remove_folder(const char *path)
{
    (void)rmdir(path);
}
