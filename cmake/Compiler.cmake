# Flags for every target of this project.

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    message(FATAL_ERROR "Craton's kernels use GCC's vector types: build it with GCC or Clang.")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wdouble-promotion -Wvla)
if(CRATON_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()

# The same bits everywhere. These come after the user's CFLAGS, so -march=native cannot undo them.
# Turning contraction off is not enough: GCC's vectoriser fuses wherever the target is able to.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(CRATON_X86_64 ON)
    add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
endif()

if(CRATON_SANITIZE)
    add_compile_options(-fsanitize=${CRATON_SANITIZE} -fno-sanitize-recover=all
        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CRATON_SANITIZE})
endif()
