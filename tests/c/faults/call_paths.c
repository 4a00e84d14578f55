/* Tells apart the ways in which the library comes to allocate or to report. */
#include "faults.h"

#include <unwind.h>

enum { FRAMES = 8, MOST_PATHS = 1 << 16, TURNS = 2 };

typedef struct call_path {
    uint64_t hash;
    long attempt;
    int met; /* Within that attempt. */
    int struck;
} call_path;

static call_path paths[MOST_PATHS];

typedef struct walk {
    uint64_t hash;
    int frames;
} walk;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data)
{
    walk *stack = data;
    stack->hash = (stack->hash ^ _Unwind_GetIP(frame)) * UINT64_C(0x9e3779b97f4a7c15);
    return ++stack->frames < FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static call_path *find_path(uint64_t hash)
{
    for (uint64_t i = 0; i < MOST_PATHS; i++) {
        call_path *path = &paths[((hash >> 32) + i) % MOST_PATHS];
        if (path->hash == hash || path->hash == 0) {
            path->hash = hash;
            return path;
        }
    }
    fail("the call paths fit their table");
}

bool is_new_call_path(long attempt)
{
    walk stack = {0};
    (void)_Unwind_Backtrace(add_frame, &stack);
    require(stack.frames > 2, "the stack can be walked");
    call_path *path = find_path(stack.hash);
    path->met = path->attempt == attempt ? path->met + 1 : 1;
    path->attempt = attempt;
    if (path->met <= path->struck || path->met > TURNS)
        return false;
    path->struck = path->met;
    return true;
}

void forget_call_paths(void)
{
    memset(paths, 0, sizeof paths);
}
