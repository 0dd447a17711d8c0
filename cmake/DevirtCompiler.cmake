# Questions about the project's compilers.

# The language whose compiler must fit the plugin.
function(_devirt_main_language result)
  if(CMAKE_CXX_COMPILER_LOADED)
    set(${result} CXX PARENT_SCOPE)
  else()
    set(${result} C PARENT_SCOPE)
  endif()
endfunction()

# The major version of a language's compiler, or nothing if that is not Clang.
function(_devirt_clang_major result language)
  set(major "")
  if("${CMAKE_${language}_COMPILER_ID}" STREQUAL "Clang")
    string(REGEX MATCH "^[0-9]+" major "${CMAKE_${language}_COMPILER_VERSION}")
  endif()
  set(${result} "${major}" PARENT_SCOPE)
endfunction()

function(_devirt_describe_compiler result language)
  set(name "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}")
  if(NOT CMAKE_${language}_COMPILER_LOADED)
    set(name "not enabled")
  endif()
  set(${result} "the ${language} compiler is ${name}" PARENT_SCOPE)
endfunction()
