# A Windows program either has a console or has none, so the same code is linked twice. A double
# click starts undercroft.exe, without one. `undercroft` in a terminal starts undercroft.com, which
# the terminal waits for.
enable_language(RC)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})

foreach(size 16 24 32 48 64 256)
  add_custom_command(OUTPUT ${made}/icon-${size}.png DEPENDS ${here}/../undercroft.svg VERBATIM
    COMMAND rsvg-convert -w ${size} -h ${size} -o icon-${size}.png ${here}/../undercroft.svg)
  list(APPEND pictures ${made}/icon-${size}.png)
endforeach()
add_custom_command(OUTPUT ${made}/undercroft.ico DEPENDS ${pictures} VERBATIM
  COMMAND icotool --create --output undercroft.ico ${pictures})
configure_file(${here}/undercroft.rc.in undercroft.rc @ONLY)
add_library(resources OBJECT ${made}/undercroft.rc)
set_source_files_properties(${made}/undercroft.rc PROPERTIES
  OBJECT_DEPENDS "${made}/undercroft.ico;${here}/undercroft.manifest")

set_target_properties(undercroft PROPERTIES WIN32_EXECUTABLE ON)
target_link_libraries(undercroft PRIVATE resources)

add_executable(undercroft-console)
set_target_properties(undercroft-console PROPERTIES OUTPUT_NAME undercroft SUFFIX .com
                                                    ARCHIVE_OUTPUT_NAME undercroft-console)
target_link_libraries(undercroft-console PRIVATE cli resources)
# SDL asks for -mwindows, and this overrides it.
target_link_options(undercroft-console PRIVATE -mconsole)
add_dependencies(undercroft undercroft-console)
