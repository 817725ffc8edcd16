# Builds against an old glibc, so that the program runs on any current Linux. libraries.sh puts this
# file beside the compiler, and beside the libraries that it builds.
set(CMAKE_C_COMPILER ${CMAKE_CURRENT_LIST_DIR}/compiler/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${CMAKE_CURRENT_LIST_DIR}/compiler/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/include)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -pthread")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(CMAKE_PREFIX_PATH ${CMAKE_CURRENT_LIST_DIR})
