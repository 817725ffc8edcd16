// Wine ends a program outright when its console closes, so this sends the event as Windows does: on
// a new thread in that program, which is ended once the thread returns.
#include <gtest/gtest.h>

#include "base/os/windows/win32.h"
#include "tests/support/player.h"

namespace undercroft::test {
namespace {

TEST(Console, ClosingItLeavesTheWorldCleanly) {
  const Scratch scratch;
  const Player ada(scratch / "ada", Words{"host", "crypt", "--seed", "42"} + on_loopback());
  const std::filesystem::path lock = scratch.path() / "ada/worlds/crypt/.lock";
  ASSERT_TRUE(exists(lock));

  const os::Descriptor process = os::own(OpenProcess(PROCESS_ALL_ACCESS, FALSE, ada.process->id()));
  const auto deliver = reinterpret_cast<LPTHREAD_START_ROUTINE>(
      reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"kernelbase"), "CtrlRoutine")));
  ASSERT_NE(deliver, nullptr);
  const os::Descriptor thread =
      os::own(CreateRemoteThread(os::handle_of(process), nullptr, 0, deliver,
                                 reinterpret_cast<void*>(CTRL_CLOSE_EVENT), 0, nullptr));
  ASSERT_EQ(WaitForSingleObject(os::handle_of(thread), kTimeoutMs), WAIT_OBJECT_0);
  EXPECT_FALSE(exists(lock)) << "the handler returned before the world was closed";
  EXPECT_EQ(ada.process->wait(kTimeoutMs), 0);
}

}  // namespace
}  // namespace undercroft::test
