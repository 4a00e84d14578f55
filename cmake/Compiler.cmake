# Flags for every target of this project.

# clang-cl calls itself Clang, yet ignores the flags below, and so would give other bits.
if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    message(FATAL_ERROR "Craton cannot be built by a compiler for Microsoft's runtime (MSVC, "
        "clang-cl, or Clang with an MSVC target), and CMake chose ${CMAKE_C_COMPILER}. Put "
        "MinGW-w64's gcc on PATH, unset CC or set it to gcc, and build with Ninja (-G Ninja, in a "
        "new build folder). Any compiler's programs can use the DLL: see docs/c-abi.md.")
elseif(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    message(FATAL_ERROR "Craton's kernels use GCC's vector types: build it with GCC or Clang.")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)

list(LENGTH CMAKE_OSX_ARCHITECTURES architecture_count)
if(APPLE AND architecture_count GREATER 1)
    message(FATAL_ERROR "Each CPU has kernels of its own, so CMAKE_OSX_ARCHITECTURES must name one. "
        "For a universal library, build each and join them with lipo.")
endif()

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
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # GCC 12 drops a pair of casts to float and back when it vectorises straight-line code.
    add_compile_options(-fno-tree-slp-vectorize)
endif()
if(CRATON_CPU STREQUAL "x86_64")
    add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
elseif(CRATON_CPU STREQUAL "wasm")
    add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint)
endif()

if(MINGW)
    # MinGW's own printf and strtod follow C99 and round correctly, which msvcrt.dll's do not.
    add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
    # No DLL of the compiler's is needed at run time.
    add_link_options(-static)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CRATON_CPU STREQUAL "x86_64")
    # MinGW's isnan and its kin narrow a double in the branch that they do not take.
    add_compile_options(-Wno-float-conversion)

    # With no optimisation at all, GCC calls MinGW's sqrt, whose x87 code rounds twice.
    add_compile_options("$<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-Og>")

    # GCC aligns the Windows stack to 16 bytes, yet spills AVX vectors with moves that need 32.
    include(CheckCCompilerFlag)
    set(unaligned_moves -Wa,-muse-unaligned-vector-move)
    check_c_compiler_flag(${unaligned_moves} CRATON_HAS_UNALIGNED_MOVES)
    if(NOT CRATON_HAS_UNALIGNED_MOVES)
        message(FATAL_ERROR "MinGW's GCC needs binutils 2.38 or later, or AVX2 code would crash.")
    endif()
    add_compile_options(${unaligned_moves})
endif()

if(CRATON_SANITIZE)
    add_compile_options(-fsanitize=${CRATON_SANITIZE} -fno-sanitize-recover=all
        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CRATON_SANITIZE})
endif()
