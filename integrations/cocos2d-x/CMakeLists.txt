# In a cocos2d-x game's CMakeLists.txt, after the engine's own add_subdirectory:
#
#   add_subdirectory(path/to/crankie/integrations/cocos2d-x crankie)
#   target_link_libraries(${APP_NAME} crankie::cocos2d)
cmake_minimum_required(VERSION 3.15)
project(crankie_cocos2d LANGUAGES C CXX)

if(NOT TARGET crankie::static)
  add_subdirectory(../../crates/ffi ffi)
endif()

add_library(crankie_cocos2d STATIC
  crankie/Backdrop.cpp crankie/Load.cpp crankie/Material.cpp crankie/Painter.cpp
  crankie/Screen.cpp crankie/Stage.cpp)
target_compile_features(crankie_cocos2d PUBLIC cxx_std_11)
target_include_directories(crankie_cocos2d PUBLIC .)
target_link_libraries(crankie_cocos2d PUBLIC cocos2d crankie::static)
add_library(crankie::cocos2d ALIAS crankie_cocos2d)
