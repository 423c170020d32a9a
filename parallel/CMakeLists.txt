slidestar_library(parallel)
target_link_libraries(slidestar_parallel PUBLIC slidestar_pdb PRIVATE ${XXHASH_LIBRARY})
