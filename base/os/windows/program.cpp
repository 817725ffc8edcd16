#include "base/os/program.h"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/os/windows/win32.h"
//
#include <shellapi.h>

namespace undercroft::os {
namespace {

bool has_no_streams = false;

/// False for a service or a scheduled task, whose message box nobody could close.
bool has_a_desktop() {
  USEROBJECTFLAGS station{};
  GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station,
                            nullptr);
  return (station.dwFlags & WSF_VISIBLE) != 0;
}

struct Stream {
  std::FILE* file;
  DWORD id;
  const char* console;
  const char* mode;
};

/// undercroft.exe has no console of its own. Each stream that it was not given goes to the console
/// of the program that started it, if there is one.
void connect_streams() {
  const std::array<Stream, 3> streams{{{stdin, STD_INPUT_HANDLE, "CONIN$", "r+b"},
                                       {stdout, STD_OUTPUT_HANDLE, "CONOUT$", "w+b"},
                                       {stderr, STD_ERROR_HANDLE, "CONOUT$", "w+b"}}};
  std::vector<Stream> missing;
  for (const Stream& stream : streams) {
    if (GetFileType(GetStdHandle(stream.id)) == FILE_TYPE_UNKNOWN) missing.push_back(stream);
  }
  const bool attached = AttachConsole(ATTACH_PARENT_PROCESS) != FALSE;
  has_no_streams = !attached && missing.size() == streams.size();
  for (const Stream& stream : missing) {
    std::freopen(attached ? stream.console : "NUL", stream.mode, stream.file);
  }
  for (const Stream& stream : streams) {
    _setmode(_fileno(stream.file), _O_BINARY);
    // Attaching may have replaced the handle of a stream that was redirected.
    SetStdHandle(stream.id, reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream.file))));
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

/// The code page belongs to the console, which outlives the program.
void print_utf8_until_exit() {
  static const UINT before = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(stdout);
    SetConsoleOutputCP(before);
  });
}

}  // namespace

// The arguments of `main` are in the system's code page, which may lack their letters.
std::span<char*> start_program(int /*argc*/, char** /*argv*/) {
  connect_streams();
  print_utf8_until_exit();

  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  static std::vector<std::string> words;
  static std::vector<char*> pointers;
  for (const wchar_t* word : std::span(wide, count)) words.push_back(to_utf8(word));
  for (std::string& word : words) pointers.push_back(word.data());
  LocalFree(static_cast<void*>(wide));
  return pointers;
}

void show_fatal_error(const char* message) {
  if (has_no_streams && has_a_desktop()) {
    MessageBoxW(nullptr, to_utf16(message).c_str(), L"Undercroft", MB_ICONERROR);
  } else {
    // In one piece: fprintf writes byte by byte, and a console garbles a letter that is split.
    write_all(GetStdHandle(STD_ERROR_HANDLE), "undercroft: " + std::string(message) + "\n");
  }
}

}  // namespace undercroft::os
