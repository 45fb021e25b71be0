#include "contender/files.h"

#include <cstdlib>
#include <fstream>

#include <fmt/os.h>

namespace tutti::bench {

namespace fs = std::filesystem;

std::string read_file(const fs::path& file) {
    std::ifstream in(file);
    if (!in) throw std::runtime_error("cannot read " + file.string());
    return {std::istreambuf_iterator<char>(in), {}};
}

void write_file(const fs::path& file, const std::string& text) {
    fs::create_directories(file.parent_path());
    fmt::output_file(file.string()).print("{}", text);
}

TemporaryFolder::TemporaryFolder() {
    std::string path = fs::temp_directory_path() / "tutti-bench-XXXXXX";
    if (!mkdtemp(path.data())) throw std::system_error(errno, std::generic_category(), "cannot make " + path);
    path_ = path;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace tutti::bench
