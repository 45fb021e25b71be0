#include "driver/child_process.h"

#include <cstring>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tutti::bench {
namespace {

std::string read_to_end(int file) {
    std::string text;
    char buffer[4096];
    for (ssize_t size = 0; (size = read(file, buffer, sizeof buffer)) > 0;) text.append(buffer, size);
    return text;
}

} // namespace

std::string output_of(std::string program, std::string argument) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    const auto [reading, writing] = ends;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, writing, STDOUT_FILENO);
    char* arguments[] = {program.data(), argument.data(), nullptr};
    pid_t child = 0;
    const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);

    close(writing);
    std::string output = read_to_end(reading);
    close(reading);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + program);

    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) throw std::runtime_error(fmt::format("{}: {}", program, strsignal(WTERMSIG(status))));
    if (status != 0) throw std::runtime_error(fmt::format("{} exited with {}", program, WEXITSTATUS(status)));
    return output;
}

} // namespace tutti::bench
