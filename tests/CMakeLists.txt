find_package(GTest REQUIRED)

# One program for each room. Suites whose names start with Slow run only under `tools/test --slow`.
foreach(room core pdb parallel)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${room}/*.cc)
  add_executable(${room}_tests ${sources} support/main.cc)
  target_include_directories(${room}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${room}_tests PRIVATE
    SLIDESTAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SLIDESTAR_BUILD_DIR="${PROJECT_BINARY_DIR}")
  target_compile_options(${room}_tests PRIVATE $<IF:$<BOOL:${SLIDESTAR_SANITIZE}>,-O0,-O1>)  # quicker to compile
  target_link_libraries(${room}_tests PRIVATE slidestar_${room} GTest::gmock)
  add_test(NAME ${room} COMMAND ${room}_tests --gtest_filter=-Slow*)
  add_test(NAME ${room}_slow COMMAND ${room}_tests --gtest_filter=Slow*)
  set_tests_properties(${room} PROPERTIES LABELS quick TIMEOUT 900)
  set_tests_properties(${room}_slow PROPERTIES LABELS slow TIMEOUT 14400)
endforeach()

add_subdirectory(compatibility)
