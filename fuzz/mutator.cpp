// Changing bytes nearly always breaks the syntax, and then little of a source pass runs. So most mutations here put one
// word or line of the input in the place of another.
#include <cctype>
#include <random>
#include <string>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed);
// NOLINTEND(readability-identifier-naming)

namespace {

struct Piece {
    std::size_t start, size;
};

bool is_in_word(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }
bool is_in_line(unsigned char letter) { return letter != '\n'; }

/// The run of letters that belong together at `start`, or the next such run.
Piece piece_at(std::string_view text, std::size_t start, bool (*belongs)(unsigned char)) {
    while (start < text.size() && !belongs(text[start])) ++start;
    std::size_t end = start;
    while (start > 0 && belongs(text[start - 1])) --start;
    while (end < text.size() && belongs(text[end])) ++end;
    return {start, end - start};
}

} // namespace

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    if (size == 0 || random() % 5 == 0) return LLVMFuzzerMutate(data, size, room);
    std::string text(data, size);
    const auto belongs = random() % 3 == 0 ? is_in_line : is_in_word;
    const Piece from = piece_at(text, random() % size, belongs), to = piece_at(text, random() % size, belongs);
    const std::string copy = text.substr(from.start, from.size);
    if (belongs == is_in_line && random() % 2 == 0)
        text.insert(to.start, copy + '\n');
    else
        text.replace(to.start, to.size, copy);
    return text.copy(data, room);
}
