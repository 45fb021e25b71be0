#include "core/project_files.h"

#include "core/encoding.h"
#include "core/file_index.h"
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

ProjectFiles::ProjectFiles(const fs::path& folder) : index_(std::make_shared<FileIndex>()) {
    std::error_code failure;
    folder_ = fs::canonical(folder, failure);
    if (failure || !fs::is_directory(folder_)) throw LoadError({{folder.string(), 0, "no such project folder"}});
}

std::string ProjectFiles::normalize(std::string_view path) {
    constexpr std::string_view kScheme = "res://";
    constexpr std::size_t kLongestPath = 4096;
    if (path.size() > kLongestPath) throw Error(fmt::format("a path has at most {} bytes", kLongestPath));
    std::string text = compose_accents(path.starts_with(kScheme) ? path.substr(kScheme.size()) : path);
    std::replace(text.begin(), text.end(), '\\', '/');
    const fs::path normal = fs::path(text).lexically_normal();
    if (normal.empty() || text.find('\0') != std::string::npos) throw Error(fmt::format("\"{}\" is not a path", path));
    if (normal.is_absolute() || *normal.begin() == ".." || text.find(":/") != std::string::npos)
        throw Error(fmt::format("\"{}\" is outside the project", path));
    return normal.generic_string();
}

std::string ProjectFiles::resolve(std::string_view path) const {
    const std::string normal = normalize(path);
    const fs::path file = locate(normal);
    // The extension says what a file is, so a link that has another is a file in its own right.
    return has_extension(normal, file.extension().string()) ? compose_accents(relative(file)) : normal;
}

bool ProjectFiles::has_extension(std::string_view path, std::string_view extension) {
    return equal_ignoring_case(fs::path(path).extension().string(), extension);
}

fs::path ProjectFiles::locate(const std::string& path, LetterCase letters) const {
    fs::path file = folder_;
    for (const fs::path& part : fs::path(path)) {
        if (part == ".." || part.is_absolute()) throw Error(fmt::format("\"{}\" is outside the project", path));
        std::error_code failure;
        fs::file_status status = fs::symlink_status(file /= part, failure);
        if (!fs::exists(status) && (letters == LetterCase::Any || !is_ascii(part.native())))
            for (const std::string& name : index_->spellings(file.parent_path(), part))
                if (letters == LetterCase::Any || compose_accents(name) == part.native()) {
                    status = fs::symlink_status(file.replace_filename(name), failure);
                    break;
                }
        if (!fs::is_symlink(status)) continue;

        // One message serves both, so that a link cannot tell which files there are outside.
        const fs::path target = fs::canonical(file, failure);
        if (failure || *target.lexically_relative(folder_).begin() == "..")
            throw Error(fmt::format("\"{}\" is a link that leads outside the project, or nowhere", relative(file)));
        file = target;
    }
    return file;
}

std::string ProjectFiles::relative(const fs::path& file) const { return file.lexically_relative(folder_); }

bool ProjectFiles::exists(const std::string& path) const {
    try {
        std::error_code ignored;
        return fs::is_regular_file(locate(path), ignored);
    } catch (const Error&) {
        return false;
    }
}

std::string ProjectFiles::read(const std::string& path, std::uintmax_t limit) const {
    const fs::path file = locate(path);
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    if (missing) throw Error(describe_missing(path));
    if (size > limit) throw Error(fmt::format("\"{}\" is larger than the limit of {} MiB", path, limit >> 20U));

    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        throw Error(fmt::format("cannot read \"{}\": {}", path, std::generic_category().message(errno)));
    return bytes;
}

void ProjectFiles::write(const std::string& path, std::string_view bytes) const {
    const fs::path file = locate(path); // Renaming onto a link would replace the link, not the file.
    std::string draft = file.string() + ".XXXXXX";
    const auto require = [&](bool worked) {
        if (worked) return;
        const std::string cause = std::generic_category().message(errno);
        unlink(draft.c_str());
        throw Error(fmt::format("cannot write \"{}\": {}", path, cause));
    };
    std::error_code found_later;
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
    if (std::string hindrance = describe_hindrance(path); !hindrance.empty()) return hindrance;
    const bool has_escape = std::ranges::any_of(path, [](unsigned char letter) { return letter < ' '; });
    return fmt::format("no such file \"{}\"{}{}", path,
                       has_escape ? " (a backslash in quotes starts an escape, so write /)" : "",
                       did_you_mean(path, index_->neighbours(path, [this] { return list(); })));
}

std::string ProjectFiles::describe_hindrance(const std::string& path) const {
    try {
        std::error_code ignored;
        const fs::path file = locate(path, LetterCase::Any);
        if (!fs::is_regular_file(file, ignored)) return {};
        return fmt::format("no such file \"{}\": letter case matters, and it is spelled \"{}\"", path,
                           compose_accents(relative(file)));
    } catch (const Error& failure) {
        return failure.what();
    }
}

std::vector<std::string> ProjectFiles::list(std::string_view extension) const {
    std::vector<std::string> paths;
    std::error_code ignored;
    fs::recursive_directory_iterator walk(folder_, fs::directory_options::skip_permission_denied, ignored);
    for (; walk != fs::recursive_directory_iterator(); walk.increment(ignored)) {
        const std::string name = walk->path().filename();
        if (walk->is_directory(ignored)) {
            if (name.starts_with('.') || fs::exists(walk->path() / "tutti.toml", ignored))
                walk.disable_recursion_pending();
        } else if (!name.starts_with('.') && (extension.empty() || has_extension(name, extension))) {
            paths.push_back(listed_name(*walk));
        }
    }
    std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

std::string ProjectFiles::listed_name(const fs::directory_entry& entry) const {
    std::string spelled = relative(entry.path());
    std::error_code ignored;
    if (!entry.is_symlink(ignored) && compose_accents(spelled) == spelled) return spelled;
    try {
        // Two files may differ only in how their accents are written, and then each keeps its own spelling.
        const std::string name = resolve(spelled);
        return locate(name) == locate(spelled) ? name : spelled;
    } catch (const Error&) {
        return spelled;
    }
}

} // namespace tutti
