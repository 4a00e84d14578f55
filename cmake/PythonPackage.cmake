# What the wheel holds beside the Python sources: the library, its headers, the cffi declarations
# made from them, three.js, and the licences of the code that is not ours.

find_package(Python REQUIRED COMPONENTS Interpreter)

file(GLOB headers CONFIGURE_DEPENDS include/craton/*.h)
set(declarations "${CMAKE_CURRENT_BINARY_DIR}/_declarations.py")
set(generator "${CMAKE_CURRENT_LIST_DIR}/make_declarations.py")
add_custom_command(OUTPUT "${declarations}"
    COMMAND Python::Interpreter "${generator}" "${PROJECT_SOURCE_DIR}/include/craton/craton.h"
        "${declarations}"
    DEPENDS "${generator}" ${headers}
    VERBATIM)
add_custom_target(craton_declarations ALL DEPENDS "${declarations}")

install(TARGETS craton LIBRARY DESTINATION craton RUNTIME DESTINATION craton)
install(FILES "${declarations}" DESTINATION craton)
install(FILES ${headers} DESTINATION craton/include/craton)

foreach(name cglm stb jsmn)
    if(CRATON_${name}_LICENSE)
        install(FILES "${CRATON_${name}_LICENSE}" DESTINATION craton/licenses RENAME ${name}.txt)
    else()
        message(WARNING "Set CRATON_${name}_LICENSE to ${name}'s licence file before you give this "
            "wheel to others.")
    endif()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/Three.cmake")
