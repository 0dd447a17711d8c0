# Knows nothing of the plugin. Tests add lines to their copy.
cmake_minimum_required(VERSION 3.20)
project(Consumer CXX)
add_library(shape STATIC shape.cpp)
add_executable(app main.cpp)
target_link_libraries(app shape)
