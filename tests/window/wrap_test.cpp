// Breaking invites and codes into lines.
#include "app/window/ui/wrap.h"

#include <gtest/gtest.h>

#include <string_view>
#include <vector>

namespace undercroft::window::ui {
namespace {

using Lines = std::vector<std::string_view>;

Lines wrapped(std::string_view text, std::size_t columns) {
  return wrap_after(text, "@,", [&](std::string_view line) { return line.size() <= columns; });
}

TEST(Wrapping, AnInviteBreaksOnlyBetweenItsAddresses) {
  constexpr std::string_view kInvite = "key@10.0.0.1:7,[2001:db8::1]:7,a.example:7";
  EXPECT_EQ(wrapped(kInvite, kInvite.size()), Lines{kInvite});
  EXPECT_EQ(wrapped(kInvite, 28), (Lines{"key@10.0.0.1:7,", "[2001:db8::1]:7,a.example:7"}));
}

TEST(Wrapping, APartThatIsTooLongGetsALineOfItsOwn) {
  EXPECT_EQ(wrapped("k@long.example,a,b,", 4), (Lines{"k@", "long.example,", "a,b,"}));
  EXPECT_EQ(wrapped("", 4), Lines{});
}

}  // namespace
}  // namespace undercroft::window::ui
