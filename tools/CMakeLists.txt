undercroft_part(rigs USES base)
undercroft_part(bot USES sim line rigs)
undercroft_part(sim USES replica proto)
undercroft_part(survey USES generator)
foreach(tool bot sim survey)
  add_executable(undercroft-${tool} ${tool}/main.cpp)
  target_link_libraries(undercroft-${tool} PRIVATE ${tool})
endforeach()

# Built here too, so that the warnings and the linters reach it.
add_library(doorman OBJECT ${PROJECT_SOURCE_DIR}/examples/doorman/doorman.cpp)
target_link_libraries(doorman PRIVATE replica)

# The benchmarks read Linux's own figures.
if(WIN32)
  return()
endif()
pkg_check_modules(tcod REQUIRED QUIET IMPORTED_TARGET libtcod)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(undercroft-bench ${benchmarks})
target_link_libraries(undercroft-bench PRIVATE sim view rigs PkgConfig::tcod)
add_dependencies(undercroft-bench undercroft)
target_compile_definitions(undercroft-bench PRIVATE UNDERCROFT_PROGRAM="$<TARGET_FILE:undercroft>")
