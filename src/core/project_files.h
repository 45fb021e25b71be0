#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

class FileIndex;

/// The files below a project's folder. Paths are relative to it, and nothing outside it is reached, by a link either.
class ProjectFiles {
public:
    static constexpr std::uintmax_t kLargestText = 256U << 20U;
    static constexpr std::uintmax_t kLargestScript = 16U << 20U;

    /// Throws LoadError if there is no such folder.
    explicit ProjectFiles(const std::filesystem::path& folder);

    /// The one spelling of a path that may have `res://`, backslashes, `..` or decomposed accents in it.
    /// Throws Error if it leaves the project.
    static std::string normalize(std::string_view path);
    /// The same with links followed, so that a file has one name however it is reached. It need not exist.
    std::string resolve(std::string_view path) const;
    /// In any letter case.
    static bool has_extension(std::string_view path, std::string_view extension);

    // These take normalized paths.
    bool exists(const std::string& path) const;
    /// The exact bytes. Throws Error if the file cannot be read or is larger than `limit`.
    std::string read(const std::string& path, std::uintmax_t limit = kLargestText) const;
    /// Replaces a file whole or not at all, even if the power fails. A new one is its owner's alone. Throws Error.
    void write(const std::string& path, std::string_view bytes) const;
    /// Why `exists` is false, with the nearest file that does.
    std::string describe_missing(const std::string& path) const;
    /// The same for a file that may well be absent: empty unless a link or the letter case is to blame.
    std::string describe_hindrance(const std::string& path) const;

    /// Every file once, resolved and sorted, but for those that are hidden or in other projects. A link to a folder
    /// is not entered, and any other link that leads nowhere in the project is listed, for `read` to refuse.
    std::vector<std::string> list(std::string_view extension = {}) const;

private:
    enum class LetterCase : bool { Exact, Any };

    /// Where a file is or would be, as the disk spells it and with no link in it. Throws Error.
    std::filesystem::path locate(const std::string& path, LetterCase letters = LetterCase::Exact) const;
    std::string relative(const std::filesystem::path& file) const;
    std::string listed_name(const std::filesystem::directory_entry& entry) const;

    std::filesystem::path folder_;
    std::shared_ptr<FileIndex> index_;
};

} // namespace tutti
