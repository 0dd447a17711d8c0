# For add_subdirectory() and FetchContent: builds the plugin for the project's own Clang, and
# defines devirt_enable(). See docs/build-systems.md.
cmake_minimum_required(VERSION 3.20...3.25)
project(Devirt LANGUAGES NONE)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  message(FATAL_ERROR "This file is for add_subdirectory(). To install, run scripts/install.")
endif()

include(cmake/DevirtEnable.cmake)
_devirt_main_language(language)
_devirt_clang_major(llvm ${language})
if(NOT llvm)
  _devirt_describe_compiler(found ${language})
  message(FATAL_ERROR "Devirt needs Clang, but ${found}")
endif()

file(REAL_PATH "${CMAKE_${language}_COMPILER}" compiler)
get_filename_component(compiler_folder "${compiler}" DIRECTORY)
find_program(DEVIRT_LLVM_CONFIG
  NAMES llvm-config-${llvm} llvm-config NAMES_PER_DIR HINTS "${compiler_folder}"
  DOC "The llvm-config that belongs to the compiler" REQUIRED)
set(DEVIRT_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds Devirt")

set(prefix "${PROJECT_BINARY_DIR}/prefix")
_devirt_use_plugin("${prefix}" ${llvm})

# It runs in every build, since only cargo knows what is out of date. Objects depend on stamp.h,
# which keeps its date unless the plugin has changed.
add_custom_target(devirt-plugin
  COMMAND "${CMAKE_COMMAND}" -E env
          "LLVM_CONFIG=${DEVIRT_LLVM_CONFIG}" "CARGO_TARGET_DIR=${DEVIRT_CARGO_TARGET_DIR}"
          "${PROJECT_SOURCE_DIR}/scripts/install"
          --llvm ${llvm} --no-report --quiet --prefix "${prefix}"
  BYPRODUCTS "${prefix}/share/devirt/stamp.h"
  COMMENT "Building the Devirt plugin for LLVM ${llvm}"
  VERBATIM)
