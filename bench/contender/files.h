#pragma once

#include <filesystem>
#include <string>

namespace tutti::bench {

std::string read_file(const std::filesystem::path& file);
/// Makes its folder too.
void write_file(const std::filesystem::path& file, const std::string& text);

/// Is removed with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace tutti::bench
