find_package(GTest REQUIRED)

# One program for each library. Suites whose names start with Slow run only under `tools/test --slow`.
set(libraries core pdb parallel)
if(SLIDESTAR_PROGRAMS)
  list(APPEND libraries tools)
endif()
foreach(library IN LISTS libraries)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${library}/*.cc)
  add_executable(${library}_tests ${sources} support/main.cc)
  target_include_directories(${library}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${library}_tests PRIVATE
    SLIDESTAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SLIDESTAR_BUILD_DIR="${PROJECT_BINARY_DIR}")
  target_compile_options(${library}_tests PRIVATE $<IF:$<BOOL:${SLIDESTAR_SANITIZE}>,-O0,-O1>)  # quicker to compile
  target_link_libraries(${library}_tests PRIVATE slidestar_${library} GTest::gmock)
  add_test(NAME ${library} COMMAND ${library}_tests --gtest_filter=-Slow*)
  add_test(NAME ${library}_slow COMMAND ${library}_tests --gtest_filter=Slow*)
  set_tests_properties(${library} PROPERTIES LABELS quick TIMEOUT 900)
  set_tests_properties(${library}_slow PROPERTIES LABELS slow TIMEOUT 14400)
endforeach()

if(SLIDESTAR_PROGRAMS)
  target_link_libraries(tools_tests PRIVATE slidestar_views)
endif()

add_subdirectory(threads)
