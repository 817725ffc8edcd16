# Language, warnings and sanitizers for every target.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Assertions stay on: a peer that stops does less harm than one that spreads a wrong fact.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Most of a first build goes on parsing the same headers again, so each library and program is
# compiled as one unit. File-local names must therefore be distinct within it. A developer's own
# build keeps one unit a file for the product: quick rebuilds and the simulator's mutants need that.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT UNDERCROFT_DEVELOPER OR UNDERCROFT_SANITIZE OR WIN32)
  set(CMAKE_UNITY_BUILD ON)
endif()
# No source uses modules, and looking for them would read every file twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# A player's compiler may be newer than any that we have tried.
if(UNDERCROFT_DEVELOPER)
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
# Clang does not report the unused constants of a file that a unity file includes, so g++ does.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wunused-const-variable=1>)
# Clang reports libstdc++ 12's own use of a deprecated function, in every stable sort. g++ still
# checks ours.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

if(WIN32)
  # Windows 10, and as few of windows.h's macros as it allows.
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX NOGDI)
  # A unit has more sections than a plain object file holds. Threads get the stack that Linux gives.
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(-Wl,--stack,8388608)
  # These go last, since ENet and miniupnpc need them too.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -liphlpapi -lwinmm -lws2_32")
endif()

if(UNDERCROFT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
