slidestar_needs(CLI11 2.1)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(slidestar-lab ${sources})
target_link_libraries(slidestar-lab PRIVATE slidestar_parallel CLI11::CLI11)
