# Built as a user's program is: with the public headers and the shared library alone. test_released_library.py runs it.
add_executable(released_names released_names.cc)
target_compile_options(released_names PRIVATE -O0)  # quicker to compile
target_link_libraries(released_names PRIVATE slidestar::slidestar)
