cmake_minimum_required(VERSION 3.15)
project(crankie_sdl2 LANGUAGES C)

find_package(SDL2 2.0.20 REQUIRED)
add_subdirectory(../.. crankie)

add_executable(play main.c crankie_sdl.c)
target_link_libraries(play PRIVATE crankie::crankie $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
