if(EMSCRIPTEN)
  # JavaScript brings text and not files' bytes, so of ICU only the macros serve.
  slidestar_library(core threads/threads.cc "system/(pages|process|resources).cc" input/decoding.cc)
else()
  slidestar_library(core "(system|threads)/serial.cc")
  target_link_libraries(slidestar_core PRIVATE ICU::uc ZLIB::ZLIB TBB::tbb)
  if(TBB_VERSION VERSION_LESS 2021.6)
    # For task_handle, and a task_group with a context.
    target_compile_definitions(slidestar_core PRIVATE TBB_PREVIEW_TASK_GROUP_EXTENSIONS)
  endif()
endif()
target_link_libraries(slidestar_core
  PUBLIC absl::flat_hash_set absl::flat_hash_map absl::function_ref absl::inlined_vector absl::strings Boost::headers fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json)
