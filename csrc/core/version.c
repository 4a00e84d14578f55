#include "craton/base.h"

#define QUOTE(number) #number
#define DOTTED(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *craton_version(void)
{
    return DOTTED(CRATON_VERSION_MAJOR, CRATON_VERSION_MINOR, CRATON_VERSION_PATCH);
}
