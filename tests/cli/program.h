#pragma once

#include "support/project.h"

#include <algorithm>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tutti::test {

/// Runs a real program in the project's folder.
struct ProgramTest : testing::Test {
    void spawn(std::vector<std::string> words, const char* program = TUTTI_PROGRAM) {
        words.insert(words.begin(), program);
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addchdir_np(&actions, project.folder().c_str());
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT | O_TRUNC, 0600);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", O_WRONLY | O_CREAT | O_TRUNC, 0600);
        const int failure = posix_spawn(&child, program, &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (failure != 0) throw std::system_error(failure, std::generic_category(), program);
    }
    /// The exit status, or minus the signal that ended it.
    int finish() {
        int status = 0;
        waitpid(child, &status, 0);
        out = file("stdout");
        err = file("stderr");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }
    int tutti(std::vector<std::string> words) { return spawn(std::move(words)), finish(); }
    std::string file(const char* name) const { return read_file(project.folder() / name); }
    void await_output() const {
        for (int tries = 0; tries < 6000 && file("stdout").empty(); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    /// Sends the signal once the program has printed something, and then is `finish`.
    int interrupt(int signal) {
        await_output();
        kill(child, signal);
        return finish();
    }

    Project project;
    pid_t child = 0;
    std::string out, err;
};

} // namespace tutti::test
