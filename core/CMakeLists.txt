slidestar_library(core)
target_include_directories(slidestar_core SYSTEM PRIVATE ${ICU_INCLUDE_DIRS})  # for its UTF-8 macros alone
target_link_libraries(slidestar_core PUBLIC absl::flat_hash_set absl::flat_hash_map absl::strings Boost::headers fmt::fmt
                      PRIVATE nlohmann_json::nlohmann_json)
