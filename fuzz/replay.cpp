// Stands in for libFuzzer: gives a target each file of a folder.
#include "target.h"

#include <filesystem>
#include <fstream>
#include <vector>

int main(int argc, char** argv) {
    tutti::fuzz::require(argc == 2 && !std::filesystem::is_empty(argv[1]), "give a folder of inputs");
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(argv[1])) {
        std::cerr << file << '\n';
        std::ifstream in(file, std::ios::binary);
        const std::vector<char> bytes(std::istreambuf_iterator<char>(in), {});
        LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    }
}
