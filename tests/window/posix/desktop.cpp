#include "tests/window/posix/desktop.h"

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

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

Window::Window(const Desktop& desktop, int half, const std::string& data, const Words& arguments)
    : process(start(Words{"env", "SPDLOG_LEVEL=debug"} + desktop.environment() +
                    Words{built(), "--data", data} + arguments)),
      desktop_(desktop),
      left_(half * kWindowWidth) {
  if (!logs("the window is open")) throw std::runtime_error("no window: " + process->errors());
  const bool found = eventually([&] {
    id_ = desktop_.xdotool({"search", "--onlyvisible", "--pid", std::to_string(process->id())});
    return !id_.empty();
  });
  if (!found) throw std::runtime_error("the window does not show: " + process->errors());
  log_read_ = 0;
  id_.resize(id_.find('\n'));
  desktop_.xdotool({"windowmove", "--sync", id_, std::to_string(left_), "0"});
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

void Window::resize(int width, int height) const {
  desktop_.xdotool({"windowsize", id_, std::to_string(width), std::to_string(height)});
}

bool Window::logs(const std::string& text) {
  return eventually([&] {
    const std::size_t at = process->errors().find(text, log_read_);
    if (at != std::string::npos) log_read_ = at + text.size();
    return at != std::string::npos;
  });
}

bool Window::focus_moves() {
  if (!logs("focus: ")) return false;
  const std::size_t start = log_read_;
  if (!logs("\n")) return false;
  focus_ = process->errors().substr(start, log_read_ - 1 - start);
  return true;
}

bool Window::opens(const std::string& page) { return logs("page: " + page) && focus_moves(); }

void Window::seek(const std::string& name, const std::string& arrow) {
  constexpr int kLongestPage = 40;
  for (int presses = 0; !focus_.starts_with(name); ++presses) {
    press({arrow});
    if (presses == kLongestPage || !focus_moves()) {
      throw std::runtime_error("cannot reach " + name + ": " + process->errors());
    }
  }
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
