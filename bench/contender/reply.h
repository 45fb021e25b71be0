#pragma once

#include <iostream>
#include <stdexcept>

namespace tutti::bench {

/// Prints what `answer` makes of the program's one argument, or else why it failed, and gives the exit code.
template <class Answer>
int reply(int argc, char** argv, Answer answer) {
    try {
        if (argc != 2) throw std::runtime_error("this program is started by tutti_bench; try ./dev bench");
        std::cout << answer(argv[1]) << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << argv[0] << ": " << error.what() << '\n';
        return 1;
    }
}

} // namespace tutti::bench
