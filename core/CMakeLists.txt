slidestar_library(core)
target_link_libraries(slidestar_core
  PUBLIC absl::flat_hash_set absl::flat_hash_map absl::function_ref absl::inlined_vector absl::strings Boost::headers fmt::fmt
  PRIVATE ICU::uc ZLIB::ZLIB nlohmann_json::nlohmann_json TBB::tbb)
if(TBB_VERSION VERSION_LESS 2021.6)
  # For task_handle, and a task_group with a context.
  target_compile_definitions(slidestar_core PRIVATE TBB_PREVIEW_TASK_GROUP_EXTENSIONS)
endif()
