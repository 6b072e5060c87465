# Builds the C library with Cargo, and defines crankie::static, crankie::shared and
# crankie::crankie, which follows BUILD_SHARED_LIBS. Use it through add_subdirectory.
cmake_minimum_required(VERSION 3.15)
project(crankie LANGUAGES C)
include(cmake/RustTarget.cmake)

# Before policy CMP0126, a new cache entry would drop the value that the parent project has set.
function(_crankie_setting name default type description)
  if(NOT DEFINED ${name})
    set(${name} "${default}" CACHE ${type} "${description}")
  endif()
endfunction()

_crankie_setting(CRANKIE_PROFILE release STRING "The Cargo profile to build with")
_crankie_setting(CRANKIE_FEATURES default STRING "The Cargo features, with commas between them")
_crankie_setting(CRANKIE_RUST_TARGET "" STRING "Rust's name for the platform, if not the toolchain's")
_crankie_setting(CRANKIE_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" PATH "Where Cargo builds")
_crankie_setting(CRANKIE_LIBRARY_DIR "" PATH "A folder of ready-built libraries, so that Cargo is not run")

if(CRANKIE_LIBRARY_DIR)
  get_filename_component(folder "${CRANKIE_LIBRARY_DIR}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
  if(ANDROID AND IS_DIRECTORY "${folder}/${ANDROID_ABI}")
    set(folder "${folder}/${ANDROID_ABI}")
  endif()
else()
  crankie_rust_target(rust_target "${CRANKIE_RUST_TARGET}")
  get_filename_component(target_dir "${CRANKIE_TARGET_DIR}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
  string(REGEX REPLACE "^dev$" debug profile_folder "${CRANKIE_PROFILE}")
  get_filename_component(folder "${target_dir}/${rust_target}/${profile_folder}" ABSOLUTE)
endif()
set(static_file "${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}crankie_ffi${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared_file "${folder}/${CMAKE_SHARED_LIBRARY_PREFIX}crankie_ffi${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(import_file "")
if(WIN32)
  set(shared_file "${folder}/crankie_ffi.dll")
  set(import_file "${folder}/${CMAKE_IMPORT_LIBRARY_PREFIX}crankie_ffi.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
endif()

add_library(crankie_static STATIC IMPORTED GLOBAL)
add_library(crankie_shared SHARED IMPORTED GLOBAL)
set_target_properties(crankie_static PROPERTIES IMPORTED_LOCATION "${static_file}")
set_target_properties(crankie_shared PROPERTIES
  IMPORTED_LOCATION "${shared_file}" IMPORTED_IMPLIB "${import_file}" IMPORTED_NO_SONAME ON)
target_include_directories(crankie_static INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
target_include_directories(crankie_shared INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")

# What Rust's standard library needs from the system.
if(WIN32)
  target_link_libraries(crankie_static INTERFACE dbghelp ntdll userenv ws2_32)
elseif(APPLE)
  target_link_libraries(crankie_static INTERFACE "-framework CoreFoundation")
elseif(ANDROID)
  target_link_libraries(crankie_static INTERFACE dl log m)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(crankie_static INTERFACE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endif()

if(NOT CRANKIE_LIBRARY_DIR)
  find_program(CRANKIE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
  if(NOT CRANKIE_CARGO)
    message(FATAL_ERROR "crankie needs Cargo: install Rust, or set CRANKIE_LIBRARY_DIR")
  endif()
  set(cargo "${CRANKIE_CARGO}" rustc --package crankie-ffi --lib --profile ${CRANKIE_PROFILE}
    --target-dir "${target_dir}" --no-default-features "--features=${CRANKIE_FEATURES}")
  if(rust_target)
    list(APPEND cargo --target ${rust_target})
  endif()

  # Rust would link another platform's shared library with this machine's linker.
  set(linking "")
  if(CMAKE_CROSSCOMPILING AND NOT APPLE AND NOT MSVC)
    set(linking -- "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID STREQUAL Clang)
      list(APPEND linking "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
      list(APPEND linking "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
    endif()
  endif()

  # Each runs only if something links its library, and then in every build, as Cargo knows what is
  # out of date.
  add_custom_target(crankie_cargo_static
    COMMAND ${cargo} --crate-type staticlib
    BYPRODUCTS "${static_file}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  add_custom_target(crankie_cargo_shared
    COMMAND ${cargo} --crate-type cdylib ${linking}
    BYPRODUCTS "${shared_file}" ${import_file}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  add_dependencies(crankie_static crankie_cargo_static)
  add_dependencies(crankie_shared crankie_cargo_shared)
endif()

add_library(crankie::static ALIAS crankie_static)
add_library(crankie::shared ALIAS crankie_shared)
if(BUILD_SHARED_LIBS)
  add_library(crankie::crankie ALIAS crankie_shared)
else()
  add_library(crankie::crankie ALIAS crankie_static)
endif()
