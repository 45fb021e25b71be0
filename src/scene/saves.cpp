#include "scene/saves.h"

#include "scene/save_format.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

std::string path_of(const std::string& slot) {
    constexpr std::size_t kLongestName = 100;
    const auto is_refused = [](unsigned char letter) {
        return letter < ' ' ||
               std::string_view("/\\:*?\"<>|").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (slot.empty() || slot.size() > kLongestName || slot.starts_with('.') || std::ranges::any_of(slot, is_refused))
        throw Error(fmt::format("\"{}\" cannot name a save: it must be a plain file name of up to {} bytes", slot,
                                kLongestName));
    return ProjectFiles::normalize("save/" + slot + ".json");
}

} // namespace

void Saves::store(const std::string& slot, const Value& value) {
    std::string text = encode_save(value);
    if (text.size() > ProjectFiles::kLargestText)
        throw Error(fmt::format("a save holds at most {} MiB", ProjectFiles::kLargestText >> 20U));
    unwritten_[path_of(slot)] = std::move(text);
}

Value Saves::restore(const std::string& slot) {
    const std::string path = path_of(slot);
    const auto waiting = unwritten_.find(path);
    if (waiting == unwritten_.end() && !files_.exists(files_.resolve(path))) return {};
    const std::string text = waiting == unwritten_.end() ? files_.read(path) : waiting->second;
    return decode_save(text, path, [&](const std::string& asset) { return assets_.load(asset); });
}

Diagnostics Saves::flush() {
    Diagnostics problems;
    if (unwritten_.empty()) return problems;
    for (const auto& [path, text] : std::exchange(unwritten_, {})) {
        try {
            write(path, text);
        } catch (const std::exception& failure) {
            problems.push_back({path, 0, fmt::format("the game was not saved: {}", failure.what())});
        }
    }
    return problems;
}

void Saves::write(const std::string& path, const std::string& text) {
    // What cannot be read here may yet be mended, or read by a later version, so it is set aside.
    if (files_.exists(path)) {
        const std::string before = files_.read(path);
        try {
            decode_save(before, path, [](const std::string&) { return Asset(); });
        } catch (const Error&) {
            files_.write(fmt::format("{}.{:08x}.damaged", path, stable_hash(before) >> 32U), before);
        }
    }
    files_.write(path, text);
}

} // namespace tutti
