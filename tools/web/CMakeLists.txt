# The library as WebAssembly, for tools/browser. Other builds test what they can of it, and list the rest for clang-tidy.
add_library(slidestar_views STATIC wasm/lesson.cc wasm/pieces.cc)
target_include_directories(slidestar_views PUBLIC ${PROJECT_SOURCE_DIR})  # for the headers in tools
target_link_libraries(slidestar_views PUBLIC slidestar_parallel)

set(heap_bytes 1610612736)  # Building the large 4x4 tables needs most of it.

if(EMSCRIPTEN)
  add_executable(slidestar_web wasm/questions.cc)
  set_target_properties(slidestar_web PROPERTIES OUTPUT_NAME slidestar LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/wasm/host.js)
  target_compile_definitions(slidestar_core PRIVATE SLIDESTAR_HEAP_BYTES=${heap_bytes})
  # Reading and translating take little time, and much of the download.
  target_compile_options(slidestar_core PRIVATE -Os)
  target_compile_options(slidestar_web PRIVATE -Os)
  # The Binaryen that comes with this Emscripten fails at any higher level. The objects are optimised already.
  target_link_options(slidestar_web PRIVATE -O1 -g0 --no-entry -lworkerfs.js
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/wasm/host.js
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=${heap_bytes} -sSTACK_SIZE=4MB
    -sEXPORTED_FUNCTIONS=_slidestar_answer -sEXPORTED_RUNTIME_METHODS=FS
    -sINCOMING_MODULE_JS_API=wasmBinary)
else()
  add_library(slidestar_web OBJECT EXCLUDE_FROM_ALL wasm/questions.cc
    ${PROJECT_SOURCE_DIR}/core/system/serial.cc ${PROJECT_SOURCE_DIR}/core/threads/serial.cc)
  target_compile_definitions(slidestar_web PRIVATE SLIDESTAR_HEAP_BYTES=${heap_bytes})
endif()
target_link_libraries(slidestar_web PRIVATE slidestar_views nlohmann_json::nlohmann_json)
