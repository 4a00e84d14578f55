# Writes the exported functions, from the public headers. Each sets the default floating-point mode,
# calls the function of that name in csrc/, and puts the caller's mode back. So none can forget to,
# and no compiler can move arithmetic outside the mode. In a debugger, the function in csrc/ has
# _body after its name.
#
# Sets `source` to the file to compile, and `renames` to the header that csrc/ must include first.

function(craton_write_entry_points source renames)
    file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/craton/*.h")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(notice "/* Written by cmake/EntryPoints.cmake. */\n")
    set(macros "${notice}#define CRATON_API\n")
    set(code "${notice}#include \"core/float_mode.h\"\n#include \"craton/craton.h\"\n")

    foreach(header IN LISTS headers)
        file(READ "${header}" text)
        string(REGEX MATCHALL "\nCRATON_API [^;]+" declarations "${text}")
        foreach(declaration IN LISTS declarations)
            string(REGEX REPLACE "[ \r\n]+" " " declaration "${declaration}")
            if(NOT declaration MATCHES "^ CRATON_API (.+[ *])(craton_[a-z0-9_]+)\\(([^()]+)\\)$")
                message(FATAL_ERROR "${header} has a declaration of an unknown form:${declaration}")
            endif()
            set(type "${CMAKE_MATCH_1}")
            set(name "${CMAKE_MATCH_2}")
            set(parameters "${CMAKE_MATCH_3}")
            string(REGEX REPLACE "\\[[^]]*\\]|^void$" "" arguments "${parameters}")
            string(REGEX REPLACE "[^,]*[ *]([a-z0-9_]+)" "\\1" arguments "${arguments}")

            set(call "${name}_body(${arguments});\n    cr_float_mode_restore(callers_mode);")
            if(NOT type STREQUAL "void ")
                set(call "${type}returned = ${call}\n    return returned;")
            endif()
            string(APPEND macros "#define ${name} ${name}_body\n")
            string(APPEND code "\n${type}${name}_body(${parameters});\n${type}${name}(${parameters})\n"
                "{\n    cr_float_mode callers_mode = cr_float_mode_reset();\n    ${call}\n}\n")
        endforeach()
    endforeach()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/entry")
    file(CONFIGURE OUTPUT "${folder}/entry_points.c" CONTENT "${code}" @ONLY)
    file(CONFIGURE OUTPUT "${folder}/bodies.h" CONTENT "${macros}" @ONLY)
    set(${source} "${folder}/entry_points.c" PARENT_SCOPE)
    set(${renames} "${folder}/bodies.h" PARENT_SCOPE)
endfunction()
