# The libFuzzer programs. Coverage guides them where the input's shape decides the path.
list(FILTER engine_sources EXCLUDE REGEX "^src/render/")
take_sources(guided "^src/(expr|language|notation|mechanics|scenario|simulation|analysis)/" -fsanitize=fuzzer-no-link)
take_sources(the_rest ".")
add_library(engine STATIC $<TARGET_OBJECTS:inner_loops> $<TARGET_OBJECTS:guided> $<TARGET_OBJECTS:the_rest>)

add_link_options(-fsanitize=fuzzer)
foreach(program IN LISTS fuzzers)
  cmake_path(GET program STEM name)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE engine)
endforeach()
