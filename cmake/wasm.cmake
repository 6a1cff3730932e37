set(LA_SDL2 "" CACHE PATH "The folder that holds libSDL2.a and include/SDL2")

list(FILTER engine_sources EXCLUDE REGEX "_native\\.cpp$")

# The prefix's include folder also holds the host's headers, so only nlohmann/ is made visible.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${LA_TOOLCHAIN}/include/nlohmann ${PROJECT_BINARY_DIR}/include/nlohmann SYMBOLIC)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include ${LA_SDL2}/include ${LA_SDL2}/include/SDL2)

# Type information would only add to the download.
set(features -msimd128 -fwasm-exceptions -fno-rtti -Wno-version-check)
add_compile_options(${features} -DNDEBUG -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

include(cmake/runtime.cmake)
include(cmake/sdl2-stand-ins.cmake)

# Builds LIBRARY_small with this option for the player, and LIBRARY_fast for the rest.
function(take_sources_twice library pattern small)
  set(remaining ${engine_sources})
  take_sources(${library}_small ${pattern} ${small})
  set(engine_sources ${remaining})
  take_sources(${library}_fast ${pattern} -O2)
  set(engine_sources ${engine_sources} PARENT_SCOPE)
endfunction()

# The embedded player only plays motions and answers their questions. Its module lacks the other bindings, and the linker drops what they use.
take_sources(answering "^src/analysis/(registry/(answering|datum)|inquiry)\\.cpp" -Oz)
take_sources(page_only "^src/(notation/|bindings/(action|analysis|equations|forces|mends|runs)|analysis/(check|registry)/)" -Oz)
# Only what runs on every step or frame trades download size for speed.
string(JOIN "|" hot "expr/sine" "linear/(elimination|saddle|sparse_lu)" "kernel/(convolution|series|interpreter)"
    "integrate/(taylor|taylor_twins|step|roots|evaluator)" "simulation/(simulation|stepping|tandem|audit|locator)" "render/mesh")
string(JOIN "|" warm "linear/(coulomb|sparse_saddle)" "integrate/(adaptive_stepper|dop853|stages|watch_fit)"
    "simulation/(consistency|projection|singular|probe|run)" "analysis/[a-z_/]+" "render/(cover|outline|sampler|surface_wasm)")
# Eigen takes longest, and Ninja begins with the first name.
take_sources(algebra "^src/linear/(matrix|eigenvalues)\\.cpp" -Os)
take_sources_twice(hot "^src/(${hot})\\.cpp" -Os)
take_sources(warm "^src/(${warm})\\.cpp" -Os)
take_sources_twice(reading "^src/(expr/|language/|kernel/|mechanics/(scales|slopes)\\.cpp)" -Oz)
take_sources(cold "." -Oz)

# Links FOLDER.out/engine.js and engine.wasm.
function(add_engine_module folder optimization)
  add_executable(${folder})
  set_target_properties(${folder} PROPERTIES
      OUTPUT_NAME engine RUNTIME_OUTPUT_DIRECTORY ${folder}.out)
  target_link_libraries(${folder} PRIVATE embind sdl2)
  target_link_options(${folder} PRIVATE
      ${features} ${optimization} ${ARGN} --no-entry
      -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sASSERTIONS=0 -sFILESYSTEM=0
      -sDYNAMIC_EXECUTION=0 -sSTACK_SIZE=4MB -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH
      -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sINCOMING_MODULE_JS_API=instantiateWasm
      # With the stack first, an overflow traps instead of overwriting data.
      -Wl,--stack-first
      "-sEXPORTED_RUNTIME_METHODS=addFunction,removeFunction,wasmTable,HEAPU8,HEAPF64,specialHTMLTargets")
endfunction()

# The lowest addresses are the far end of the stack, so an address's constant part can move into its load.
add_engine_module(release -O3 --emit-tsd=engine.d.ts
    -sBINARYEN_EXTRA_PASSES=--low-memory-unused,--optimize-added-constants-propagate)
# Memory also begins as zeros. Short functions are alike, and pack far better than the long ones that inlining makes.
add_engine_module(player -Oz
    -sBINARYEN_EXTRA_PASSES=--low-memory-unused,--zero-filled-memory,--one-caller-inline-max-function-size=30,-Oz)
# Below -O2, emcc does not run wasm-opt.
add_engine_module(quick -O1 --profiling-funcs --emit-tsd=engine.d.ts)
# Of a template that several objects hold, the linker keeps the first copy: the fastest, or for the player the smallest.
target_link_libraries(release PRIVATE algebra answering hot_fast warm reading_fast cold page_only runtime)
target_link_libraries(quick PRIVATE algebra answering hot_fast warm reading_fast cold page_only runtime)
# Emscripten's choice for -Oz has another pow and log, with which an embed would not give the page's bits.
target_link_libraries(player PRIVATE cold reading_small answering algebra hot_small warm runtime)
