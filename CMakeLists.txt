cmake_minimum_required(VERSION 3.22)
project(slidestar VERSION 0.3.0 DESCRIPTION "Optimal sliding-tile puzzle solver" LANGUAGES CXX)

option(SLIDESTAR_PROGRAMS "Build the command line, and not the library alone" ON)
option(SLIDESTAR_PYTHON "Build the Python package" OFF)
option(SLIDESTAR_TESTS "Build the tests" OFF)
option(SLIDESTAR_MPI "Build slidestar-mpi" OFF)
option(SLIDESTAR_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(SLIDESTAR_BENCH "Build slidestar-lab, for the benchmarks" OFF)
option(SLIDESTAR_WERROR "Treat warnings as errors" OFF)
option(SLIDESTAR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # lets Make compile the libraries side by side
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)  # a unity build has one file for each target
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -fno-semantic-interposition)
# g++ 12 sees an impossible overread in the moves of small_vector.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  add_compile_options(-Wno-maybe-uninitialized)  # g++ 11 warns of the move of an empty std::optional.
endif()
if(SLIDESTAR_WERROR)
  add_compile_options(-Werror)
endif()
if(SLIDESTAR_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)  # The instrumentation misleads it.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  # The instrumentation has a million relocations, which would double the time of each start.
  string(APPEND CMAKE_EXE_LINKER_FLAGS " -no-pie")
endif()

# The least versions are those that tools/test tries.
if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11)
   OR (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
  message(FATAL_ERROR "slidestar needs at least g++ 11 or Clang 16, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Choose another with CXX.")
endif()

# Abseil's own test of a version accepts only that very version.
macro(slidestar_needs package least)
  find_package(${package} REQUIRED ${ARGN})
  if(${package}_VERSION AND ${package}_VERSION VERSION_LESS ${least})
    message(FATAL_ERROR "slidestar needs at least ${package} ${least}, and found ${${package}_VERSION}.")
  endif()
endmacro()

slidestar_needs(absl 20210324)
slidestar_needs(Boost 1.74 CONFIG)
slidestar_needs(fmt 8.1)
slidestar_needs(nlohmann_json 3.10)
slidestar_needs(TBB 2021.5)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(ZLIB REQUIRED)

# Makes the current folder a library. Its headers are reached as "<library>/name.h" through a link in an include folder
# of its own, so including a library that the target does not depend on fails to compile. Further arguments name the
# files and subfolders to leave out.
function(slidestar_library library)
  # Relative paths, so that the folders above the checkout cannot match.
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cc)
  foreach(pattern IN LISTS ARGN)
    list(FILTER sources EXCLUDE REGEX "^${pattern}")
  endforeach()
  add_library(slidestar_${library} STATIC ${sources})
  set(include_folder ${PROJECT_BINARY_DIR}/include/${library})
  file(MAKE_DIRECTORY ${include_folder})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_folder}/${library} SYMBOLIC)
  target_include_directories(slidestar_${library} PUBLIC $<BUILD_INTERFACE:${include_folder}>)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/public)
    target_include_directories(slidestar_${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/public>)
  endif()
endfunction()

# Lets the target's sources get each file's text, as a string literal, with #include "embedded/<file name>.inc".
function(slidestar_embed target)
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    cmake_path(GET file FILENAME name)
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"embedded(@text@)embedded\"" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_subdirectory(core)
add_subdirectory(pdb)
add_subdirectory(parallel)
if(SLIDESTAR_PROGRAMS)
  add_subdirectory(tools)
endif()
if(SLIDESTAR_PYTHON)
  add_subdirectory(tools/python)
endif()
add_subdirectory(tools/packaging)
if(SLIDESTAR_BENCH)
  add_subdirectory(bench)
endif()
if(SLIDESTAR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SLIDESTAR_TESTS OR SLIDESTAR_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
