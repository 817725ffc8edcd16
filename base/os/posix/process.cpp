#include "base/os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

namespace undercroft::os {
namespace {

void read_into(Descriptor& pipe, std::string& text) {
  std::array<char, 16384> buffer{};
  const ssize_t size = read(pipe.number(), buffer.data(), buffer.size());
  if (size > 0) {
    text.append(buffer.data(), size);
  } else {
    pipe = Descriptor();
  }
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const std::vector<std::string>& command) {
  std::signal(SIGPIPE, SIG_IGN);
  std::unique_ptr<Process> process(new Process);
  const std::array parent_ends{&process->input_pipe_, &process->output_pipe_,
                               &process->error_pipe_};
  std::array<Descriptor, 3> child_ends;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int error = 0;
  for (int stream = 0; stream < 3; ++stream) {
    std::array ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) error = errno;
    child_ends[stream] = Descriptor(ends[stream == 0 ? 0 : 1]);
    *parent_ends[stream] = Descriptor(ends[stream == 0 ? 1 : 0]);
    posix_spawn_file_actions_adddup2(&actions, child_ends[stream].number(), stream);
  }
  std::vector<std::string> words = command;
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  if (error == 0) {
    error = posix_spawnp(&process->id_, argv[0], &actions, nullptr, argv.data(), environ);
  }
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    process->id_ = 0;
    return fail("cannot run {}: {}", command[0], std::generic_category().message(error));
  }
  return process;
}

bool Process::write(std::string_view text) const {
  return ::write(input_pipe_.number(), text.data(), text.size()) == std::ssize(text);
}

bool Process::read_pipes(Millis timeout_ms) {
  std::array<pollfd, 2> pipes{
      {{output_pipe_.number(), POLLIN, 0}, {error_pipe_.number(), POLLIN, 0}}};
  if (poll(pipes.data(), pipes.size(), static_cast<int>(std::max<Millis>(timeout_ms, 0))) <= 0) {
    return false;
  }
  if (pipes[0].revents != 0) read_into(output_pipe_, output_);
  if (pipes[1].revents != 0) read_into(error_pipe_, errors_);
  return true;
}

std::optional<int> Process::collect_status() const {
  int raw = 0;
  if (waitpid(id_, &raw, WNOHANG) != id_) return std::nullopt;
  return WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
}

void Process::terminate() const { signal(SIGTERM); }

void Process::kill() const { signal(SIGKILL); }

void Process::signal(int number) const {
  if (!status_) ::kill(id_, number);
}

}  // namespace undercroft::os
