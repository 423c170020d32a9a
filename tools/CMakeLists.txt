slidestar_needs(CLI11 2.1)

# Everything but main(), so that the MPI program can share it.
slidestar_library(tools main.cc mpi/ python/ web/)
target_compile_definitions(slidestar_tools PRIVATE SLIDESTAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(slidestar_tools PUBLIC slidestar_parallel
                      PRIVATE CLI11::CLI11 ZLIB::ZLIB nlohmann_json::nlohmann_json ${XXHASH_LIBRARY})
if(SLIDESTAR_SANITIZE)
  target_compile_options(slidestar_tools PRIVATE -O0)  # Little time is spent here, and much on optimising it.
endif()
file(GLOB pages CONFIGURE_DEPENDS pages/*.css pages/*.html pages/*.js)
slidestar_embed(slidestar_tools ${pages})

add_executable(slidestar main.cc)
target_link_libraries(slidestar PRIVATE slidestar_tools)

if(SLIDESTAR_MPI)
  add_subdirectory(mpi)
endif()
