# SDL2 as the target `sdl2`, less what its renderers mention but the engine never reaches. Each function that
# sdl2-stand-ins/ defines replaces SDL's at the link, which then drops all that only SDL's own version used.
enable_language(C)
file(GLOB stand_ins CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/sdl2-stand-ins/*.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stand_ins})

add_library(sdl2 OBJECT ${stand_ins})
target_compile_options(sdl2 PRIVATE -Oz -Wno-unused-parameter)
target_link_libraries(sdl2 INTERFACE ${LA_SDL2}/libSDL2.a)
foreach(source IN LISTS stand_ins)
  file(READ ${source} text)
  string(REGEX MATCHALL "\n[A-Za-z0-9_*]+ SDL[A-Za-z0-9_]+" heads "${text}")
  list(TRANSFORM heads REPLACE ".* " "" OUTPUT_VARIABLE names)
  foreach(name IN LISTS names)
    # Renamed by the preprocessor, a stand-in is still checked against SDL's declaration.
    target_compile_definitions(sdl2 PRIVATE ${name}=__wrap_${name})
    target_link_options(sdl2 INTERFACE -Wl,--wrap=${name})
  endforeach()
endforeach()
