// A virtual display of a test's own, and real windows of the program on it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/image.h"
#include "tests/support/program.h"
#include "tests/window/posix/page_log.h"

namespace undercroft::test {

inline constexpr int kWindowWidth = 640;
inline constexpr int kWindowHeight = 400;

class Desktop {
 public:
  /// Whether Xvfb and xdotool are installed.
  static bool possible();

  /// Has room for two windows side by side.
  Desktop();
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  /// NAME=VALUE for a program that is to show here.
  [[nodiscard]] Words environment() const;
  /// Sets those in this process.
  void apply_environment() const;
  /// Returns what it printed.
  std::string xdotool(const Words& arguments) const;
  [[nodiscard]] Image pixels(int left, int width, int height) const;

 private:
  Scratch folder_;
  std::unique_ptr<os::Process> server_;
  std::string display_;
};

class Window : public PageLog {
 public:
  /// Runs `undercroft --data DATA ARGUMENTS`, and moves its window to the left or right `half`.
  /// `variables` are NAME=VALUE, and override the desktop's.
  Window(const Desktop& desktop, std::optional<int> half, const std::string& data,
         const Words& arguments, const Words& variables = {}, const std::string& program = built());
  /// Takes a program that was started with SPDLOG_LEVEL=debug.
  Window(const Desktop& desktop, std::unique_ptr<os::Process> started);

  /// Keys by xdotool's names.
  void press(const Words& keys) const;
  /// Types `text`, and then Enter.
  void enter(const std::string& text) const;
  /// Presses `arrow` until the focus is on the widget called `name`.
  void seek(const std::string& name, const std::string& arrow = "Down");
  /// The same, and then presses Enter.
  void choose(const std::string& name, const std::string& arrow = "Down");
  void hold(const std::string& key) const;
  void release(const std::string& key) const;
  void click(int x, int y) const;
  void move(int x, int y) const;
  void resize(int width, int height) const;

  /// As "X,Y WIDTHxHEIGHT".
  [[nodiscard]] std::string geometry() const;
  /// What xprop says of that property.
  [[nodiscard]] std::string property(const std::string& name) const;
  [[nodiscard]] bool gets_title(const std::string& part) const;
  [[nodiscard]] Image pixels(int width = kWindowWidth, int height = kWindowHeight) const;

  std::unique_ptr<os::Process> process;

 private:
  void with_focus(const Words& arguments) const;

  const Desktop& desktop_;
  int left_ = 0;
  std::string id_;
};

}  // namespace undercroft::test
