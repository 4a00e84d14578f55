cmake_minimum_required(VERSION 3.20)
project(craton_examples LANGUAGES C)

set(CMAKE_C_STANDARD 11)
find_package(craton 0.1 REQUIRED)
find_package(Threads REQUIRED)

add_executable(build_recipe build_recipe.c)
target_link_libraries(build_recipe PRIVATE craton::craton)

add_executable(game_loop game_loop.c heap.c jobs.c)
target_link_libraries(game_loop PRIVATE craton::craton Threads::Threads)
