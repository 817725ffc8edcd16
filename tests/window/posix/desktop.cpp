#include "tests/window/posix/desktop.h"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "base/files.h"
#include "formats/iff.h"

/// Under the sanitizers: SDL never shuts D-Bus down, which leaves a block of that library's behind.
extern "C" const char* __lsan_default_suppressions() { return "leak:libdbus-1\n"; }

namespace undercroft::test {
namespace {

constexpr int kDesktopWidth = 2 * kWindowWidth;
/// Too low for a window of the next size up.
constexpr int kDesktopHeight = 600;

}  // namespace

bool Desktop::possible() {
  return run({"sh", "-c", "command -v Xvfb && command -v xdotool"}).status == 0;
}

Desktop::Desktop()
    : server_(start({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-fbdir",
                     folder_.path(), "-screen", "0",
                     fmt::format("{}x{}x24", kDesktopWidth, kDesktopHeight)})) {
  const std::optional<std::string> number = server_->read_line(kTimeoutMs);
  if (!number) throw std::runtime_error("Xvfb did not start: " + server_->errors());
  display_ = ":" + *number;
  std::ofstream(folder_ / "leaks") << __lsan_default_suppressions();
}

Desktop::~Desktop() {
  server_->signal(SIGTERM);  // So that it removes its socket.
  server_->wait(kTimeoutMs);
}

Words Desktop::environment() const {
  // OpenGL in software would cost far more than the game does.
  return {"DISPLAY=" + display_,
          "SDL_VIDEODRIVER=x11",
          "SDL_RENDER_DRIVER=software",
          "SDL_FRAMEBUFFER_ACCELERATION=0",
          "SDL_AUDIODRIVER=absent",
          "LC_ALL=C.UTF-8",
          "LSAN_OPTIONS=suppressions=" + folder_ / "leaks"};
}

void Desktop::apply_environment() const {
  for (const std::string& setting : environment()) {
    const std::size_t equals = setting.find('=');
    setenv(setting.substr(0, equals).c_str(), setting.c_str() + equals + 1, 1);
  }
}

std::string Desktop::xdotool(const Words& arguments) const {
  return run(Words{"env"} + environment() + Words{"xdotool"} + arguments).output;
}

// The screen is an XWD file: a header of big-endian numbers, a colour table, then rows of BGRX.
Image Desktop::pixels(int left, int width, int height) const {
  constexpr std::size_t kColourBytes = 12;
  const Bytes file = read_file(folder_ / "Xvfb_screen0", 16 << 20).value();
  ByteReader reader(file);
  std::array<std::uint32_t, 20> header{};
  for (std::uint32_t& field : header) field = formats::iff::read_number<std::uint32_t>(reader);
  const std::size_t first_row = header[0] + (header[19] * kColourBytes);
  const std::size_t row_bytes = header[12];

  Image image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const std::size_t at = first_row + (y * row_bytes) + (4 * (left + x));
      image.at(x, y) = {file.at(at + 2), file[at + 1], file[at], 255};
    }
  }
  return image;
}

Window::Window(const Desktop& desktop, std::optional<int> half, const std::string& data,
               const Words& arguments, const Words& variables, const std::string& program)
    : Window(desktop, start(Words{"env", "SPDLOG_LEVEL=debug"} + desktop.environment() + variables +
                            Words{program, "--data", data} + arguments)) {
  if (half) move(left_ = *half * kWindowWidth, 0);
}

Window::Window(const Desktop& desktop, std::unique_ptr<os::Process> started)
    : PageLog([child = started.get()] { return child->errors(); }),
      process(std::move(started)),
      desktop_(desktop) {
  const auto is_open = [&] {
    return process->errors().find("the window is open") != std::string::npos;
  };
  if (!eventually(is_open)) throw std::runtime_error("no window: " + process->errors());
  const bool found = eventually([&] {
    id_ = desktop_.xdotool({"search", "--onlyvisible", "--pid", std::to_string(process->id())});
    return !id_.empty();
  });
  if (!found) throw std::runtime_error("the window does not show: " + process->errors());
  id_.resize(id_.find('\n'));
}

void Window::with_focus(const Words& arguments) const {
  desktop_.xdotool(Words{"windowfocus", "--sync", id_} + arguments);
}

void Window::press(const Words& keys) const { with_focus(Words{"key"} + keys); }
void Window::enter(const std::string& text) const {
  with_focus({"type", text});
  press({"Return"});
}
void Window::hold(const std::string& key) const { with_focus({"keydown", key}); }
void Window::release(const std::string& key) const { with_focus({"keyup", key}); }

void Window::click(int x, int y) const {
  with_focus({"mousemove", "--window", id_, std::to_string(x), std::to_string(y), "click", "1"});
}

void Window::move(int x, int y) const {
  desktop_.xdotool({"windowmove", "--sync", id_, std::to_string(x), std::to_string(y)});
}

void Window::resize(int width, int height) const {
  desktop_.xdotool({"windowsize", id_, std::to_string(width), std::to_string(height)});
}

std::string Window::geometry() const {
  std::istringstream words(desktop_.xdotool({"getwindowgeometry", id_}));
  std::string position;
  std::string size;
  for (std::string word; words >> word;) {
    if (word == "Position:") words >> position;
    if (word == "Geometry:") words >> size;
  }
  return position + ' ' + size;
}

std::string Window::property(const std::string& name) const {
  return run(Words{"env"} + desktop_.environment() + Words{"xprop", "-id", id_, name}).output;
}

void Window::seek(const std::string& name, const std::string& arrow) {
  step_to(name, [&] { press({arrow}); });
}

void Window::choose(const std::string& name, const std::string& arrow) {
  seek(name, arrow);
  press({"Return"});
}

bool Window::gets_title(const std::string& part) const {
  return eventually(
      [&] { return desktop_.xdotool({"getwindowname", id_}).find(part) != std::string::npos; });
}

Image Window::pixels(int width, int height) const { return desktop_.pixels(left_, width, height); }

}  // namespace undercroft::test
