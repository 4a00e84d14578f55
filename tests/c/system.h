/* The few system calls that tests make themselves, on POSIX and on Windows. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include "check.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef _WIN32
#include <direct.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <pthread.h>
#endif

/* Fills in the XXXXXX at the end of `name`. */
static inline void make_temporary_folder(char *name)
{
#ifdef _WIN32
    CHECK(_mktemp(name) && mkdir(name) == 0);
#else
    CHECK(mkdtemp(name));
#endif
}

/* Removes a folder's files, and returns how many there were. */
static inline int empty_folder(const char *folder)
{
    DIR *listing = opendir(folder);
    CHECK(listing != NULL);
    int count = 0;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe) */
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char path[512];
        CHECK(snprintf(path, sizeof path, "%s/%s", folder, entry->d_name) < (int)sizeof path);
        count += unlink(path) == 0;
    }
    CHECK(closedir(listing) == 0);
    return count;
}

/* A thread that calls `run(data)`. */
typedef struct test_thread {
    void *(*run)(void *);
    void *data;
#ifdef _WIN32
    HANDLE handle;
#else
    pthread_t handle;
#endif
} test_thread;

#ifdef _WIN32
static inline DWORD WINAPI enter_thread(void *data)
{
    const test_thread *thread = data;
    return thread->run(thread->data) != NULL;
}

static inline void start_thread(test_thread *thread)
{
    thread->handle = CreateThread(NULL, 0, enter_thread, thread, 0, NULL);
    CHECK(thread->handle);
}

static inline void join_thread(test_thread *thread)
{
    CHECK(WaitForSingleObject(thread->handle, INFINITE) == 0 && CloseHandle(thread->handle));
}
#else
static inline void start_thread(test_thread *thread)
{
    CHECK(pthread_create(&thread->handle, NULL, thread->run, thread->data) == 0);
}

static inline void join_thread(test_thread *thread)
{
    CHECK(pthread_join(thread->handle, NULL) == 0);
}
#endif

#endif
