# The C and C++ libraries under the engine, as the target `runtime`. Left alone, the first link compiles all of
# libc and libc++, which takes longer than the engine does.
add_library(runtime INTERFACE)

# The conda package ships the libraries that its own first link made. This libc differs from the release one
# only by assertions in code that the engine does not use.
set(shipped ${EMSCRIPTEN_ROOT_PATH}/cache/sysroot/lib/wasm32-emscripten)
if(NOT EXISTS ${shipped}/libc-debug.a)
  return()
endif()
set(shipped_libraries GL-getprocaddr html5 stubs-debug noexit c-debug compiler_rt)
list(TRANSFORM shipped_libraries REPLACE "(.+)" "${shipped}/lib\\1.a")

# The shipped libc++ cannot throw, so the parts in use are compiled here, with Emscripten's own flags.
# If the linker misses a symbol of std::, add the file that defines it.
set(libcxx_folder ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/src)
set(libcxx_sources algorithm exception functional hash memory new new_helpers optional stdexcept string variant)
list(TRANSFORM libcxx_sources REPLACE "(.+)" "${libcxx_folder}/\\1.cpp")
add_library(libcxx STATIC ${libcxx_sources})
set_target_properties(libcxx PROPERTIES CXX_STANDARD 23)
target_include_directories(libcxx PRIVATE ${libcxx_folder})
target_compile_options(libcxx PRIVATE -Oz -fno-inline-functions -frtti -w)
target_compile_definitions(libcxx PRIVATE
    LIBCXX_BUILDING_LIBCXXABI=1 _LIBCPP_BUILDING_LIBRARY _LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS __WASM_EXCEPTIONS__)

# Emscripten builds the small rest into its cache. Asked now, it does so while the engine compiles.
add_custom_command(OUTPUT small-libraries.stamp
    COMMAND ${EMSCRIPTEN_ROOT_PATH}/embuilder build
        libembind libdlmalloc libc++abi-legacyexcept libunwind-legacyexcept
    COMMAND ${CMAKE_COMMAND} -E touch small-libraries.stamp
    COMMENT "Building Emscripten's small libraries")
add_custom_target(small_libraries DEPENDS small-libraries.stamp)
add_dependencies(runtime small_libraries)

target_link_options(runtime INTERFACE -nodefaultlibs)
target_link_libraries(runtime INTERFACE ${shipped_libraries} malloc libcxx c++abi unwind)
