# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

# One shared library of the three libraries' objects, so that its users need none of our dependencies' headers.
add_library(slidestar_shared SHARED
  $<TARGET_OBJECTS:slidestar_core> $<TARGET_OBJECTS:slidestar_pdb> $<TARGET_OBJECTS:slidestar_parallel>)
add_library(slidestar::slidestar ALIAS slidestar_shared)
set(public_folders ${PROJECT_SOURCE_DIR}/core/public ${PROJECT_SOURCE_DIR}/parallel/public)
target_include_directories(slidestar_shared INTERFACE
  "$<BUILD_INTERFACE:${public_folders}>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(slidestar_shared INTERFACE cxx_std_20)
target_link_libraries(slidestar_shared PRIVATE slidestar_parallel)
# Programs load the library by this number, so it does not follow the project's version. It changes only if a public
# struct changes its layout, and then both files can be installed side by side.
set(binary_interface 0.3)
set_target_properties(slidestar_shared PROPERTIES
  OUTPUT_NAME slidestar EXPORT_NAME slidestar LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  VERSION ${binary_interface}.0 SOVERSION ${binary_interface})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/slidestar)
install(TARGETS slidestar_shared EXPORT slidestar)
list(TRANSFORM public_folders APPEND /slidestar)
install(DIRECTORY ${public_folders} TYPE INCLUDE)
install(EXPORT slidestar NAMESPACE slidestar:: FILE slidestar-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(slidestar-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/slidestar-config-version.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)

if(NOT SLIDESTAR_PROGRAMS)
  return()
endif()

set(man_page ${PROJECT_BINARY_DIR}/man/slidestar.1.gz)
add_custom_command(OUTPUT ${man_page}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-man-page ${man_page} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:slidestar>
  DEPENDS slidestar make-man-page VERBATIM)
add_custom_target(slidestar_man_page ALL DEPENDS ${man_page})
install(TARGETS slidestar)
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME slidestar)

# The MPI program is a package of its own, so that nobody else has to install Open MPI.
set(CPACK_COMPONENTS_ALL main)
if(TARGET slidestar-mpi)
  install(TARGETS slidestar-mpi COMPONENT mpi)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR}-mpi RENAME copyright COMPONENT mpi)
  list(APPEND CPACK_COMPONENTS_ALL mpi)
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the slidestar authors" CACHE STRING "The maintainer that the .deb names")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME slidestar)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "Finds provably shortest solutions of the 15-puzzle and its kin, one board or
millions. This package has the program and the C++ library.")
set(CPACK_DEBIAN_MPI_DESCRIPTION "The slidestar-mpi program, which spreads a run over several machines.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "slidestar (= ${PROJECT_VERSION}), openmpi-bin")
include(CPack)
