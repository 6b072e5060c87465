# Builds the C library with Cargo, and defines crankie::static, crankie::shared and
# crankie::crankie, which follows BUILD_SHARED_LIBS. Use it through add_subdirectory.
cmake_minimum_required(VERSION 3.15)
project(crankie LANGUAGES C)

set(CRANKIE_PROFILE release CACHE STRING "The Cargo profile to build with")
set(CRANKIE_FEATURES default CACHE STRING "The Cargo features, with commas between them")
set(CRANKIE_RUST_TARGET "" CACHE STRING "Rust's name for the platform, when cross-compiling")
set(CRANKIE_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
set(CRANKIE_LIBRARY_DIR "" CACHE PATH "A folder of ready-built libraries, so that Cargo is not run")

if(CRANKIE_LIBRARY_DIR)
  set(folder "${CRANKIE_LIBRARY_DIR}")
else()
  string(REGEX REPLACE "^dev$" debug profile_folder "${CRANKIE_PROFILE}")
  get_filename_component(folder "${CRANKIE_TARGET_DIR}/${CRANKIE_RUST_TARGET}/${profile_folder}" ABSOLUTE)
endif()
set(static_file "${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}crankie_ffi${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared_file "${folder}/${CMAKE_SHARED_LIBRARY_PREFIX}crankie_ffi${CMAKE_SHARED_LIBRARY_SUFFIX}")

add_library(crankie_static STATIC IMPORTED GLOBAL)
add_library(crankie_shared SHARED IMPORTED GLOBAL)
set_target_properties(crankie_static PROPERTIES IMPORTED_LOCATION "${static_file}")
set_target_properties(crankie_shared PROPERTIES IMPORTED_LOCATION "${shared_file}" IMPORTED_NO_SONAME ON)
target_include_directories(crankie_static INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
target_include_directories(crankie_shared INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")

# What Rust's standard library needs from the system.
if(WIN32)
  set(import_file "${folder}/${CMAKE_IMPORT_LIBRARY_PREFIX}crankie_ffi.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set_target_properties(crankie_shared PROPERTIES
    IMPORTED_LOCATION "${folder}/crankie_ffi.dll" IMPORTED_IMPLIB "${import_file}")
  target_link_libraries(crankie_static INTERFACE dbghelp ntdll userenv ws2_32)
elseif(APPLE)
  target_link_libraries(crankie_static INTERFACE "-framework CoreFoundation")
else()
  find_package(Threads REQUIRED)
  target_link_libraries(crankie_static INTERFACE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endif()

if(NOT CRANKIE_LIBRARY_DIR)
  find_program(CRANKIE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
  if(NOT CRANKIE_CARGO)
    message(FATAL_ERROR "crankie needs Cargo: install Rust, or set CRANKIE_LIBRARY_DIR")
  endif()
  set(arguments --profile ${CRANKIE_PROFILE} --target-dir "${CRANKIE_TARGET_DIR}"
    --no-default-features "--features=${CRANKIE_FEATURES}")
  if(CRANKIE_RUST_TARGET)
    list(APPEND arguments --target ${CRANKIE_RUST_TARGET})
  endif()
  # Cargo knows what is out of date, so it runs on every build.
  add_custom_target(crankie_cargo
    COMMAND "${CRANKIE_CARGO}" build --package crankie-ffi ${arguments}
    BYPRODUCTS "${static_file}" "${shared_file}" ${import_file}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
  add_dependencies(crankie_static crankie_cargo)
  add_dependencies(crankie_shared crankie_cargo)
endif()

add_library(crankie::static ALIAS crankie_static)
add_library(crankie::shared ALIAS crankie_shared)
if(BUILD_SHARED_LIBS)
  add_library(crankie::crankie ALIAS crankie_shared)
else()
  add_library(crankie::crankie ALIAS crankie_static)
endif()
