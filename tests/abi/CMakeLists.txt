# A program as it was compiled for the release, on today's library.
add_executable(released_program released_program.c tour.c)
target_link_libraries(released_program PRIVATE craton::craton)
add_test(NAME released_program COMMAND released_program)
set_tests_properties(released_program PROPERTIES TIMEOUT 300)
