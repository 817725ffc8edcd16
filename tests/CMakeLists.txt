find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Under the sanitizers, optimising the tests' own code takes far longer than it saves.
if(UNDERCROFT_SANITIZE)
  add_compile_options(-O0)
endif()

undercroft_part(support USES engine rigs GTest::gmock GTest::gtest rapidcheck)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "UNDERCROFT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";UNDERCROFT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# A folder is one test program.
function(undercroft_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "USES;RUNS")
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/${UNDERCROFT_SYSTEM}/*.cpp)
  add_executable(test-${name} ${sources})
  target_link_libraries(test-${name} PRIVATE ${suite_USES} support GTest::gtest_main)
  if(suite_RUNS)
    add_dependencies(test-${name} ${suite_RUNS})
  endif()
  gtest_discover_tests(test-${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${name} TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

undercroft_suite(base)
undercroft_suite(engine USES formats generator)
undercroft_suite(generator USES survey)
undercroft_suite(proto USES proto)
undercroft_suite(net USES sim PkgConfig::enet)
undercroft_suite(storage USES storage generator proto)
undercroft_suite(replica USES sim)
undercroft_suite(view USES scene)
undercroft_suite(pictures USES formats view)
undercroft_suite(maps USES formats generator)
undercroft_suite(line USES bot)
undercroft_suite(sim USES sim)
undercroft_suite(commands USES bot RUNS undercroft undercroft-bot)
undercroft_suite(play USES scene formats RUNS undercroft)
if(UNDERCROFT_WINDOW)
  undercroft_suite(window USES window RUNS undercroft)
endif()

# The program with every figure of its default ruleset changed. Stored worlds must not notice.
add_executable(undercroft-rebalanced commands/rebalanced/default_toml.cpp)
target_link_libraries(undercroft-rebalanced PRIVATE cli support)
add_dependencies(test-commands undercroft-rebalanced)

# The rest runs on Linux alone.
if(WIN32)
  return()
endif()

add_library(name-server MODULE commands/preload/name_server.cpp)
add_dependencies(test-commands name-server)
undercroft_suite(networks USES net storage RUNS undercroft)

# It needs the Windows release, so wine/check.sh runs it and ctest does not.
add_executable(test-wine wine/wine_test.cpp window/posix/desktop.cpp window/posix/page_log.cpp)
target_link_libraries(test-wine PRIVATE formats storage support GTest::gtest_main)
add_dependencies(test-wine undercroft)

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
  target_link_libraries(fuzz-${name} PRIVATE line proto support)
endforeach()

add_test(NAME Build.RefusesIncludesThatBreakTheLayers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers/check.sh)

add_test(NAME Build.TellsASystemThatIsTooOldBeforeInstalling
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/too_old.sh)

# portable.sh builds this with other compilers. It is built here too, so that the warnings and the
# linters reach it.
add_library(portable OBJECT generator/portable/main.cpp)
target_link_libraries(portable PRIVATE generator)

# A mutant replaces one file of a library, which it cannot do where the library is one unit.
if(NOT UNDERCROFT_SANITIZE)
  include(sim/mutants.cmake)
endif()
