#include "core/project_files.h"

#include "core/suggest.h"
#include "core/text.h"

#include <tutti/diagnostic.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tutti {

namespace fs = std::filesystem;

ProjectFiles::ProjectFiles(const fs::path& folder) {
    std::error_code failure;
    folder_ = fs::canonical(folder, failure);
    if (failure || !fs::is_directory(folder_)) throw LoadError({{folder.string(), 0, "no such project folder"}});
}

std::string ProjectFiles::normalize(std::string_view path) {
    constexpr std::string_view kScheme = "res://";
    std::string text(path.starts_with(kScheme) ? path.substr(kScheme.size()) : path);
    std::replace(text.begin(), text.end(), '\\', '/');
    const fs::path normal = fs::path(text).lexically_normal();
    if (normal.empty() || text.find('\0') != std::string::npos) throw Error(fmt::format("\"{}\" is not a path", path));
    if (normal.is_absolute() || *normal.begin() == ".." || text.find(":/") != std::string::npos)
        throw Error(fmt::format("\"{}\" is outside the project", path));
    return normal.generic_string();
}

bool ProjectFiles::exists(const std::string& path) const {
    std::error_code ignored;
    return fs::is_regular_file(folder_ / path, ignored);
}

std::string ProjectFiles::read(const std::string& path, std::uintmax_t limit) const {
    if (!exists(path)) throw Error(describe_missing(path));
    const fs::path file = fs::canonical(folder_ / path);
    if (*file.lexically_relative(folder_).begin() == "..")
        throw Error(fmt::format("\"{}\" is a link to a file outside the project", path));
    const std::uintmax_t size = fs::file_size(file);
    if (size > limit) throw Error(fmt::format("\"{}\" is larger than the limit of {} MiB", path, limit >> 20U));

    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        throw Error(fmt::format("cannot read \"{}\": {}", path, std::generic_category().message(errno)));
    return bytes;
}

void ProjectFiles::write(const std::string& path, std::string_view bytes) const {
    // Renaming onto a link would replace the link, not the file.
    std::error_code found_later;
    const fs::path file = fs::weakly_canonical(folder_ / path, found_later);
    if (file.empty() || *file.lexically_relative(folder_).begin() == "..")
        throw Error(fmt::format("cannot write \"{}\": it is a link to a place outside the project", path));
    std::string draft = file.string() + ".XXXXXX";
    const auto require = [&](bool worked) {
        if (worked) return;
        const std::string cause = std::generic_category().message(errno);
        unlink(draft.c_str());
        throw Error(fmt::format("cannot write \"{}\": {}", path, cause));
    };
    fs::create_directories(file.parent_path(), found_later);

    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    const int descriptor = mkstemp(draft.data());
    require(descriptor >= 0);
    const File out(fdopen(descriptor, "wb"), std::fclose);
    if (struct stat old{}; stat(file.c_str(), &old) == 0) require(fchmod(descriptor, old.st_mode & ACCESSPERMS) == 0);
    require(std::fwrite(bytes.data(), 1, bytes.size(), out.get()) == bytes.size() && std::fflush(out.get()) == 0);
    require(fsync(descriptor) == 0 && std::rename(draft.c_str(), file.c_str()) == 0);
    if (const File folder{std::fopen(file.parent_path().c_str(), "r"), std::fclose}) fsync(fileno(folder.get()));
}

std::string ProjectFiles::describe_missing(const std::string& path) const {
    return fmt::format("no such file \"{}\"{}", path, did_you_mean(path, list(fs::path(path).extension().string())));
}

std::vector<std::string> ProjectFiles::list(std::string_view extension) const {
    std::vector<std::string> paths;
    std::error_code ignored;
    fs::recursive_directory_iterator walk(folder_, fs::directory_options::skip_permission_denied, ignored);
    for (; walk != fs::recursive_directory_iterator(); walk.increment(ignored)) {
        const fs::path& path = walk->path();
        const bool hidden = path.filename().string().starts_with('.');
        if (walk->is_directory(ignored)) {
            if (hidden || fs::exists(path / "tutti.toml", ignored)) walk.disable_recursion_pending();
        } else if (!hidden && equal_ignoring_case(path.extension().string(), extension)) {
            paths.push_back(path.lexically_relative(folder_).generic_string());
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

} // namespace tutti
