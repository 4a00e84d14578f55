# Flags for every target of this project.

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    message(FATAL_ERROR "Craton's kernels use GCC's vector types: build it with GCC or Clang.")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR names the host under -m32 or -arch.
include(CheckSymbolExists)
set(CRATON_CPU other)
foreach(cpu x86_64 aarch64 wasm)
    check_symbol_exists(__${cpu}__ "" CRATON_IS_${cpu})
    if(CRATON_IS_${cpu})
        set(CRATON_CPU ${cpu})
        break()
    endif()
endforeach()

if(CRATON_CPU STREQUAL "wasm")
    set(CRATON_SYSTEM wasi)
elseif(WIN32)
    set(CRATON_SYSTEM windows)
else()
    set(CRATON_SYSTEM posix)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wdouble-promotion -Wvla)
if(CRATON_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()

# The same bits everywhere. These come after the user's CFLAGS, so -march=native cannot undo them.
# Turning contraction off is not enough: GCC's vectoriser fuses wherever the target is able to.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
if(CRATON_CPU STREQUAL "x86_64")
    add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
elseif(CRATON_CPU STREQUAL "wasm")
    add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint)
endif()

if(CRATON_SANITIZE)
    add_compile_options(-fsanitize=${CRATON_SANITIZE} -fno-sanitize-recover=all
        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CRATON_SANITIZE})
endif()
