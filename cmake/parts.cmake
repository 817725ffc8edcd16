# Makes the target `includes-FOLDER`, which holds a top folder's files to layers.cmake. It runs again
# only when one of them, or the rules, has changed.
function(undercroft_check_includes folder)
  set(root ${PROJECT_SOURCE_DIR})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  set(stamp ${PROJECT_BINARY_DIR}/includes-${folder}.checked)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${folder}/*.h ${root}/${folder}/*.cpp)
  list(TRANSFORM files PREPEND ${root}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${stamp} VERBATIM COMMENT "Checking the includes in ${folder}/"
    DEPENDS ${paths} ${script} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/layers.cmake
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DFILES=${files}" -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
  add_custom_target(includes-${folder} DEPENDS ${stamp})
endfunction()

# Files in a folder of one of these names are built for that system alone.
if(WIN32)
  set(UNDERCROFT_SYSTEM windows)
  set(other_system posix)
else()
  set(UNDERCROFT_SYSTEM posix)
  set(other_system windows)
endif()

# undercroft_part(NAME USES ... PRIVATELY ...)
#
# Makes the folder NAME into the static library NAME: its .cpp files but main.cpp, and its schemas.
function(undercroft_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "USES;PRIVATELY")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/${other_system}/[^/]*$")
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME undercroft_${name})
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/undercroft>)
  target_link_libraries(${name} PUBLIC ${part_USES} PRIVATE ${part_PRIVATELY})
  if(UNDERCROFT_SANITIZE)
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer-no-link)
  endif()

  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  string(REGEX MATCH "^[^/]+" top ${path})
  if(NOT top MATCHES "^(tools|tests)$")
    if(NOT TARGET includes-${top})
      undercroft_check_includes(${top})
    endif()
    add_dependencies(${name} includes-${top})
  endif()

  file(GLOB schemas CONFIGURE_DEPENDS ${name}/*.proto)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  foreach(schema ${schemas})
    find_program(PROTOC protoc REQUIRED)
    get_filename_component(stem ${schema} NAME_WE)
    set(outputs ${generated}/${name}/${stem}.pb.cc ${generated}/${name}/${stem}.pb.h)
    add_custom_command(OUTPUT ${outputs} DEPENDS ${schema} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
      COMMAND ${PROTOC} -I ${PROJECT_SOURCE_DIR} --cpp_out=${generated} ${schema})
    target_sources(${name} PRIVATE ${outputs})
    set_source_files_properties(${outputs} PROPERTIES COMPILE_OPTIONS -w)
    target_include_directories(${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
  endforeach()
endfunction()

# Compiles engine/ruleset/NAME.toml into the engine, as the function that built_in.h declares. Each
# is a unit of its own, so that a test can link another in its place.
function(undercroft_built_in_ruleset name)
  set(source ${PROJECT_SOURCE_DIR}/engine/ruleset/${name}.toml)
  set(output ${PROJECT_BINARY_DIR}/generated/engine/${name}_toml.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "engine/ruleset/built_in.h"
std::string_view undercroft::ruleset::@name@_toml() { return R"toml(@text@)toml"; }
]])
  target_sources(engine PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
