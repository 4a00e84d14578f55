cmake_minimum_required(VERSION 3.20)

file(STRINGS include/craton/base.h version_lines REGEX "define CRATON_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts "." version)
project(craton VERSION ${version} LANGUAGES C)

option(CRATON_BUILD_TESTS "Build the C tests" OFF)
option(CRATON_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
set(CRATON_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/Compiler.cmake)
include(cmake/HeaderLibraries.cmake)
include(cmake/Kernels.cmake)
set(system_libraries m)
if(CRATON_SYSTEM STREQUAL "posix")
    find_package(Threads REQUIRED)
    list(APPEND system_libraries Threads::Threads)
endif()

craton_find_header_library(cglm HEADER cglm/cglm.h DEBIAN libcglm-dev
    GIT https://github.com/recp/cglm.git COMMIT 144d1e7c29b3b0c6dede7917a0476cc95248559c)
craton_find_header_library(stb HEADER stb_image.h DEBIAN libstb-dev
    GIT https://github.com/nothings/stb.git COMMIT 31c1ad37456438565541f4919958214b6e762fb4)
craton_find_header_library(jsmn HEADER jsmn.h DEBIAN libjsmn-dev
    GIT https://github.com/zserge/jsmn.git COMMIT 25647e692c7906b96ffd2b05ca54c097948e879c)

# What the library's own sources are compiled with, kernels included.
add_library(craton_internal INTERFACE)
target_include_directories(craton_internal INTERFACE include csrc)
target_compile_definitions(craton_internal INTERFACE CRATON_BUILDING _GNU_SOURCE)
target_link_libraries(craton_internal INTERFACE craton_cglm craton_stb craton_jsmn ${system_libraries})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS csrc/*.c)
set(other_systems posix windows wasi)
list(REMOVE_ITEM other_systems ${CRATON_SYSTEM})
list(JOIN other_systems "|" other_systems)
list(FILTER sources EXCLUDE REGEX "_(${other_systems})\\.c$")
set(kernel_sources ${sources})
list(FILTER sources EXCLUDE REGEX "_kernels\\.c$")
list(FILTER kernel_sources INCLUDE REGEX "_kernels\\.c$")

add_library(craton_objects OBJECT ${sources})
target_link_libraries(craton_objects PRIVATE craton_internal)
set(objects $<TARGET_OBJECTS:craton_objects>)
craton_add_kernels(objects ${kernel_sources})

if(CRATON_SYSTEM STREQUAL "wasi")
    add_library(craton STATIC ${objects})
else()
    add_library(craton SHARED ${objects})
endif()
add_library(craton::craton ALIAS craton)
target_include_directories(craton PUBLIC include)
target_link_libraries(craton PRIVATE ${system_libraries})

# A damaged JPEG overflows signed integers inside stb_image. That must only give wrong pixels.
set_source_files_properties(csrc/io/stb_decoder.c PROPERTIES COMPILE_OPTIONS -fwrapv)

if(CRATON_SYSTEM STREQUAL "wasi")
    include(cmake/WebAssembly.cmake OPTIONAL)
endif()

if(SKBUILD)
    include(cmake/PythonPackage.cmake)
endif()

if(CRATON_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests/c)
endif()
