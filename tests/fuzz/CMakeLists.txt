# libFuzzer needs Clang; tests/fuzz/run sets that up. Other builds only compile the targets, to keep them current.
if(NOT SLIDESTAR_FUZZ)
  foreach(name reader moves table_header)
    add_library(fuzz_${name} OBJECT fuzz_${name}.cc)
    target_compile_options(fuzz_${name} PRIVATE -O0)
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(fuzz_${name} PRIVATE slidestar_pdb)
  endforeach()
  return()
endif()

foreach(name reader moves)
  add_executable(fuzz_${name} fuzz_${name}.cc)
  target_link_libraries(fuzz_${name} PRIVATE slidestar_core -fsanitize=fuzzer)
endforeach()
target_compile_options(slidestar_core PUBLIC -fsanitize=fuzzer-no-link)

# The databases' code alone: the rest of the library is slow to compile with instrumentation.
file(GLOB database_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/pdb/database/*.cc)
add_executable(fuzz_table_header fuzz_table_header.cc ${database_sources})
target_include_directories(fuzz_table_header PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz_table_header PRIVATE slidestar_core ${XXHASH_LIBRARY} -fsanitize=fuzzer)
