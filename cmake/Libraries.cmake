# The shared and the static library, each made from $<TARGET_OBJECTS:...> expressions.

function(craton_add_shared_library target)
    add_library(${target} SHARED ${ARGN})
    # Linked with a user's -ffast-math, it would turn off denormal numbers in whatever loads it.
    # Only a later level undoes -Ofast there. It optimises nothing, as the objects are machine code.
    target_link_options(${target} PRIVATE -fno-fast-math -O3
        "$<$<C_COMPILER_ID:GNU>:-fno-unsafe-math-optimizations>")
endfunction()

# Sets `result` to the flags with which the toolchain's linker and objcopy can join objects and
# make their hidden symbols local, or to NO. They are tried, since a cross compiler is often found
# beside the host's tools.
function(craton_find_prelink_flags result)
    set(${result} NO PARENT_SCOPE)
    if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR NOT CMAKE_LINKER OR NOT CMAKE_OBJCOPY)
        return()
    endif()
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/prelink")
    file(WRITE "${probe}/probe.c" "int probe = 1;\n")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    try_compile(CRATON_PRELINK_PROBE "${probe}/build" "${probe}/probe.c" COPY_FILE "${probe}/probe.a")

    # --unique keeps each file's code apart, for a program's --gc-sections. GNU ld needs a pattern.
    set(quietly WORKING_DIRECTORY "${probe}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    foreach(flags "-r;--unique=.text*;--unique=.rodata*;--unique=.data*" "-r;--unique" "-r")
        execute_process(COMMAND "${CMAKE_LINKER}" ${flags} --whole-archive probe.a -o probe.o
            ${quietly})
        if(NOT failed)
            execute_process(COMMAND "${CMAKE_OBJCOPY}" --localize-hidden probe.o ${quietly})
        endif()
        if(NOT failed)
            set(${result} "${flags}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# Where it can, it holds one object with only craton_* global, so no name can clash with a program's.
function(craton_add_static_library target)
    craton_find_prelink_flags(flags)
    if(flags)
        string(REGEX REPLACE "\\$<TARGET_OBJECTS:([^>]+)>" "\\1" object_libraries "${ARGN}")
        set(whole "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/craton-$<CONFIG>.o")
        add_custom_command(OUTPUT "${whole}"
            COMMAND "${CMAKE_LINKER}" ${flags} ${ARGN} -o "${whole}.all"
            COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${whole}.all" "${whole}"
            DEPENDS ${object_libraries} ${ARGN}
            COMMENT "Hiding the static library's internal symbols"
            COMMAND_EXPAND_LISTS VERBATIM)
        add_library(${target} STATIC "${whole}")
        set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
    else()
        add_library(${target} STATIC ${ARGN})
    endif()

    # Under Microsoft's naming, craton.lib is already the DLL's import library.
    if(NOT CMAKE_STATIC_LIBRARY_SUFFIX STREQUAL CMAKE_IMPORT_LIBRARY_SUFFIX)
        set_target_properties(${target} PROPERTIES OUTPUT_NAME craton)
    endif()
endfunction()
