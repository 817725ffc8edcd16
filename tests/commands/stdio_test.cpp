// The line protocol on real pipes, with readers and writers that do not behave.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>
#include <thread>

#include "app/line/session.h"
#include "tests/support/program.h"
#include "tools/bot/processes.h"

namespace undercroft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Stdio : public testing::Test {
 protected:
  [[nodiscard]] Words host() const {
    return {built(),      "--data", scratch_ / "data", "host",   "crypt", "--seed", "42",
            "--peaceful", "--bind", "127.0.0.1",       "--port", "0",     "--stdio"};
  }
  [[nodiscard]] bool world_is_whole() const {
    return run_undercroft(scratch_ / "data", {"check", "crypt"}).status == 0;
  }

  static Words answers_in(const std::string& output) {
    Words answers;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("OK") || line.starts_with("ERR ")) answers.push_back(line);
    }
    return answers;
  }

  Scratch scratch_;
};

TEST_F(Stdio, CarriesOutAScriptAsAnotherEditorSavedIt) {
  const Finished finished =
      run(host(), "\xEF\xBB\xBFLook 90\r\n\r\nfly\r\nSpawn  Rat\r\nshout Hi\r\nstatus");
  EXPECT_EQ(finished.status, 0) << finished.errors;
  EXPECT_THAT(finished.output, StartsWith("READY 127.0.0.1:"));
  EXPECT_THAT(answers_in(finished.output),
              ElementsAre("OK", StartsWith("ERR unknown-command "), StartsWith(R"(OK {"tag":)"),
                          "OK", HasSubstr(R"("head":90)")));
}

TEST_F(Stdio, AnswersEveryCommandOfAFloodThatOutrunsItsQueue) {
  constexpr std::size_t kCommands = 3 * line::kMaxWaitingCommands;
  const auto process = start(host());
  const std::jthread writer([&] {
    for (std::size_t i = 0; i < kCommands; ++i) process->write("look 45\n");
    process->close_input();
  });
  EXPECT_EQ(process->wait(5 * kTimeoutMs), 0) << process->errors();
  process->kill();
  EXPECT_EQ(answers_in(process->output()), Words(kCommands, "OK"));
}

TEST_F(Stdio, LeavesCleanlyWhenItsReaderGoes) {
  const auto process = start(host());
  ASSERT_TRUE(process->read_line(kTimeoutMs));
  process->close_output();
  process->write("status\n");
  EXPECT_EQ(process->wait(kTimeoutMs), 0) << process->errors();
  EXPECT_TRUE(world_is_whole());
}

TEST_F(Stdio, ObeysAndLeavesWhileItsReaderStalls) {
  const auto process = start(host());
  ASSERT_TRUE(process->read_line(kTimeoutMs));
  // These answers are more than a pipe holds, and nothing reads them until the world is let go.
  for (int i = 0; i < 200; ++i) process->write("status\n");
  process->write("quit\n");
  EXPECT_TRUE(eventually([&] { return run(host()).status == 0; }));
  EXPECT_EQ(process->wait(kTimeoutMs), 0);
  EXPECT_EQ(answers_in(process->output()).size(), 201U);
}

TEST_F(Stdio, LeavesCleanlyOnASignalWhileItsInputIsOpen) {
  const auto process = start(host());
  ASSERT_TRUE(process->read_line(kTimeoutMs));
  process->terminate();
  EXPECT_EQ(process->wait(kTimeoutMs), 0);
  EXPECT_TRUE(world_is_whole());
}

TEST_F(Stdio, LetsThreeBotsFindTheFirstStairsAndAgree) {
  const auto report = bot::play_processes(built(), scratch_.path(), {.seed = 6, .levels = 1});
  ASSERT_TRUE(report) << report.error().message;
  EXPECT_EQ(report->outcome, bot::Outcome::Arrived);
}

}  // namespace
}  // namespace undercroft::test
