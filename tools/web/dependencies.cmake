# The libraries of the build for WebAssembly. tools/browser gathers them in the folder SLIDESTAR_WEB_LIBRARIES: Abseil's
# sources, and links to the system's headers of the others, which need no compiling.
add_compile_options(-fexperimental-library -fwasm-exceptions -msimd128)
add_link_options(-fexperimental-library -fwasm-exceptions)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(abseil_sources
  base/internal/raw_logging.cc base/internal/throw_delegate.cc container/internal/raw_hash_set.cc
  hash/internal/city.cc hash/internal/hash.cc hash/internal/low_level_hash.cc numeric/int128.cc
  strings/ascii.cc strings/charconv.cc strings/match.cc strings/numbers.cc strings/str_cat.cc strings/str_replace.cc
  strings/str_split.cc strings/string_view.cc
  strings/internal/charconv_bigint.cc strings/internal/charconv_parse.cc strings/internal/memutil.cc)
list(TRANSFORM abseil_sources PREPEND ${SLIDESTAR_WEB_LIBRARIES}/abseil/absl/)
add_library(web_libraries STATIC ${abseil_sources})
set_target_properties(web_libraries PROPERTIES UNITY_BUILD OFF)
target_compile_options(web_libraries PRIVATE -w)
target_include_directories(web_libraries SYSTEM PUBLIC ${SLIDESTAR_WEB_LIBRARIES}/abseil ${SLIDESTAR_WEB_LIBRARIES}/include)
target_compile_definitions(web_libraries PUBLIC FMT_HEADER_ONLY XXH_INLINE_ALL)
foreach(library absl::flat_hash_set absl::flat_hash_map absl::function_ref absl::inlined_vector absl::strings
                Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
  add_library(${library} ALIAS web_libraries)
endforeach()
