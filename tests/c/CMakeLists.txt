# Each file is a program that uses the shared library through its public headers alone.

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(program IN LISTS programs)
    get_filename_component(name "${program}" NAME_WE)
    add_executable(${name} "${program}" check.c)
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
    target_link_libraries(${name} PRIVATE craton::craton Threads::Threads m)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

add_executable(print_grid print_grid.c)
target_link_libraries(print_grid PRIVATE craton::craton)
