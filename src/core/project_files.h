#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// The files below a project's folder. Paths are relative to it.
class ProjectFiles {
public:
    static constexpr std::uintmax_t kLargestText = 256U << 20U;

    /// Throws LoadError if there is no such folder.
    explicit ProjectFiles(const std::filesystem::path& folder);

    /// The one spelling of a path that may have `res://`, backslashes or `..` in it.
    /// Throws Error if it leaves the project.
    static std::string normalize(std::string_view path);

    // These take normalized paths.
    bool exists(const std::string& path) const;
    /// Throws Error if the file cannot be read or is larger than `limit`.
    std::string read(const std::string& path, std::uintmax_t limit = kLargestText) const;
    /// Replaces a file whole or not at all, even if the power fails. A new one is its owner's alone. Throws Error.
    void write(const std::string& path, std::string_view bytes) const;
    /// Why `exists` is false, with the nearest file that does.
    std::string describe_missing(const std::string& path) const;

    /// Every file with that extension in any case, sorted, but for those in hidden folders and in other projects.
    std::vector<std::string> list(std::string_view extension) const;

private:
    std::filesystem::path folder_;
};

} // namespace tutti
