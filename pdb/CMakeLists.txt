if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  slidestar_library(pdb)
else()
  slidestar_library(pdb kernel/x86/)
endif()
target_link_libraries(slidestar_pdb PUBLIC slidestar_core ${XXHASH_LIBRARY})

# Intel's Skylake family decodes a jump anew each time if it crosses a 32-byte boundary, which slows the kernel's loops.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(slidestar_pdb PRIVATE -Wa,-mbranches-within-32B-boundaries)
endif()
# g++ 12 warns of the undefined vectors in its own AVX-512 header.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(slidestar_pdb PRIVATE -Wno-maybe-uninitialized -Wno-uninitialized)
endif()
