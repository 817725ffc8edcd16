// Where tests find things, and where they may write.
#pragma once

#include <filesystem>
#include <string>

namespace undercroft::test {

std::filesystem::path source_directory();
/// A program of this build.
std::string built(const std::string& program = "undercroft");
/// A file in `../shared/samples`, beside the checkout. A test that misses it skips, and says so.
std::filesystem::path sample(const std::string& name);

/// A fresh folder that goes when this does.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace undercroft::test
