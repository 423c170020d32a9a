# Debian's TBB is not instrumented, and ThreadSanitizer finds races in any use of it. So these tests take the shared
# structures that are free of TBB, and link only the core library.
add_executable(thread_tests shared_structures_test.cc)
target_include_directories(thread_tests PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(thread_tests PRIVATE -O1)
target_link_libraries(thread_tests PRIVATE slidestar_core GTest::gtest_main)
add_test(NAME threads COMMAND thread_tests)
set_tests_properties(threads PROPERTIES LABELS quick TIMEOUT 900)
