slidestar_library(core)
target_link_libraries(slidestar_core PUBLIC absl::flat_hash_set absl::flat_hash_map absl::inlined_vector absl::strings Boost::headers fmt::fmt
                      TBB::tbb
                      PRIVATE ICU::uc ZLIB::ZLIB nlohmann_json::nlohmann_json)
