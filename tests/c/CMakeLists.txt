# Each program uses the library through its public headers alone.

file(GLOB golden_sources CONFIGURE_DEPENDS golden/*.c)
add_executable(golden ${golden_sources})
target_link_libraries(golden PRIVATE craton::craton)

if(CRATON_SYSTEM STREQUAL "wasi")
    # The linker's own 64 KiB is too little. Placed first, the stack traps when it overflows.
    target_link_options(golden PRIVATE LINKER:-z,stack-size=1048576,--stack-first)
    return() # The other programs need threads and files.
endif()

add_test(NAME golden COMMAND golden)
set_tests_properties(golden PROPERTIES TIMEOUT 300)

find_package(Threads REQUIRED)
file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(program IN LISTS programs)
    get_filename_component(name "${program}" NAME_WE)
    add_executable(${name} "${program}" check.c)
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
    target_link_libraries(${name} PRIVATE craton::craton Threads::Threads m)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()
