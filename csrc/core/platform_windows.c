#include "core/platform.h"

#include <malloc.h>
#include <process.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* platform.h spells these as pointers, to keep windows.h and its macros out of other files. */
_Static_assert(sizeof(SRWLOCK) == sizeof(void *), "a lock is one pointer");
_Static_assert(sizeof(CONDITION_VARIABLE) == sizeof(void *), "a condition is one pointer");
_Static_assert(sizeof(INIT_ONCE) == sizeof(void *), "a once flag is one pointer");

void *cr_system_allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    return _aligned_malloc(size, alignment);
}

void cr_system_deallocate(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    _aligned_free(memory);
}

uint32_t cr_core_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    /* The mask is empty when the process spans several groups of 64 processors. */
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed)
        return (uint32_t)__builtin_popcountll(allowed);
    DWORD active = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return active > 0 ? active : 1;
}

int64_t cr_process_id(void)
{
    return GetCurrentProcessId();
}

double cr_seconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    (void)QueryPerformanceCounter(&ticks);
    (void)QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

static unsigned __stdcall enter_thread(void *data)
{
    const cr_thread *thread = data;
    (void)thread->run(thread->data);
    return 0;
}

bool cr_thread_start(cr_thread *thread, void *(*run)(void *), void *data)
{
    thread->run = run;
    thread->data = data;
    thread->handle = _beginthreadex(NULL, CR_THREAD_STACK, enter_thread, thread,
                                    STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != 0;
}

void cr_thread_join(cr_thread thread)
{
    HANDLE handle = (HANDLE)thread.handle; /* NOLINT(performance-no-int-to-ptr) */
    (void)WaitForSingleObject(handle, INFINITE);
    (void)CloseHandle(handle);
}

void cr_run_once(cr_once *once, void (*run)(void))
{
    BOOL is_first = FALSE;
    if (InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL) && is_first) {
        run();
        (void)InitOnceComplete((INIT_ONCE *)once, 0, NULL);
    }
}

static DWORD value_index;

static void allocate_value_index(void)
{
    value_index = TlsAlloc();
}

static bool find_value_index(void)
{
    static cr_once once = CR_ONCE_INIT;
    cr_run_once(&once, allocate_value_index);
    return value_index != TLS_OUT_OF_INDEXES;
}

void *cr_thread_value(void)
{
    return find_value_index() ? TlsGetValue(value_index) : NULL;
}

void cr_set_thread_value(void *value)
{
    if (find_value_index())
        (void)TlsSetValue(value_index, value);
}

void cr_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    (void)before;
    (void)in_parent;
    (void)in_child;
}

void cr_monitor_init(cr_monitor *monitor)
{
    InitializeSRWLock((SRWLOCK *)&monitor->mutex);
    InitializeConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}

void cr_monitor_destroy(cr_monitor *monitor)
{
    (void)monitor; /* Neither part holds anything. */
}

void cr_monitor_lock(cr_monitor *monitor)
{
    AcquireSRWLockExclusive((SRWLOCK *)&monitor->mutex);
}

void cr_monitor_unlock(cr_monitor *monitor)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&monitor->mutex);
}

void cr_monitor_wait(cr_monitor *monitor)
{
    (void)SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->changed,
                                    (SRWLOCK *)&monitor->mutex, INFINITE, 0);
}

void cr_monitor_wake_all(cr_monitor *monitor)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}
