find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Under the sanitizers, optimising the tests' own code takes far longer than it saves.
if(UNDERCROFT_SANITIZE)
  add_compile_options(-O0)
endif()

undercroft_part(support USES sim survey proto platform GTest::gmock GTest::gtest rapidcheck)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "UNDERCROFT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";UNDERCROFT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# A folder is one test program. Those in the second list run the real `undercroft`.
set(in_process base engine view generator proto net storage pictures maps replica line sim)
set(end_to_end commands play networks)
if(UNDERCROFT_WINDOW)
  list(APPEND end_to_end window)
endif()

foreach(suite ${in_process} ${end_to_end})
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  add_executable(test-${suite} ${sources})
  target_link_libraries(test-${suite} PRIVATE support GTest::gtest_main)
  if(suite IN_LIST end_to_end)
    add_dependencies(test-${suite} undercroft)
  endif()
  gtest_discover_tests(test-${suite} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${suite} TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

add_dependencies(test-commands undercroft-bot)
if(UNDERCROFT_WINDOW)
  target_link_libraries(test-window PRIVATE window)
endif()

# A file is one libFuzzer target. Without the sanitizers it is only compiled.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  if(UNDERCROFT_SANITIZE)
    add_executable(fuzz-${name} ${source})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz.${name} COMMAND fuzz-${name} -seed=1 -max_total_time=10 -rss_limit_mb=2048)
    set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz)
  else()
    add_library(fuzz-${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz-${name} PRIVATE support)
endforeach()

include(sim/mutants.cmake)
