cmake_minimum_required(VERSION 3.15)
project(crankie_c_tests LANGUAGES C)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
set(CMAKE_C_STANDARD 99)
add_subdirectory(../../examples/sdl2 sdl2)

foreach(kind static shared)
  add_executable(lifetimes_${kind} lifetimes.c)
  target_link_libraries(lifetimes_${kind} PRIVATE crankie::${kind})
endforeach()

foreach(program first_frame numbers)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE crankie::shared)
endforeach()
