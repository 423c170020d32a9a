slidestar_library(core)
target_link_libraries(slidestar_core PUBLIC absl::flat_hash_set absl::flat_hash_map absl::strings Boost::headers fmt::fmt)
