// Follows a window's pages and focus by its debug log.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>

namespace undercroft::test {

class PageLog {
 public:
  /// `whole_log` gives all that has been logged so far.
  explicit PageLog(std::function<std::string()> whole_log) : whole_log_(std::move(whole_log)) {}

  /// Whether `text` comes in the log, after whatever was found last.
  bool logs(const std::string& text);
  /// Waits for the focus to come to another widget.
  bool focus_moves();
  /// Waits for a page, and for its first focus.
  bool opens(const std::string& page);
  /// Calls `step` until the focus is on the widget called `name`.
  void step_to(const std::string& name, const std::function<void()>& step);

 private:
  std::function<std::string()> whole_log_;
  std::string focus_;
  std::size_t read_ = 0;
};

}  // namespace undercroft::test
