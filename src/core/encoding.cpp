#include "core/encoding.h"

#include "core/text.h"

#include <memory>

#include <utf8proc.h>

namespace tutti {
namespace {

bool is_ascii_byte(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string map_unicode(std::string_view text, int options) {
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(bytes_of(text), std::ssize(text), &bytes, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
    return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

} // namespace

void refuse_utf16(std::string_view bytes, const std::string& file) {
    if (has_utf16_mark(bytes) || (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')))
        throw LoadError({{file, 1, "the file is saved as UTF-16; save it as UTF-8"}});
}

std::optional<Diagnostic> find_foreign_encoding(std::string_view bytes, const std::string& file) {
    for (std::size_t at = 0; at < bytes.size();) {
        utf8proc_int32_t code = 0;
        const std::string_view rest = bytes.substr(at);
        const utf8proc_ssize_t size =
            is_ascii_byte(rest[0]) ? 1 : utf8proc_iterate(bytes_of(rest), std::ssize(rest), &code);
        if (size < 0)
            return Diagnostic{file, 1 + static_cast<int>(std::ranges::count(bytes.substr(0, at), '\n')),
                              "the file is saved as Latin-1 or another such encoding; save it as UTF-8",
                              Severity::Warning};
        at += static_cast<std::size_t>(size);
    }
    return std::nullopt;
}

void require_utf8(std::string_view bytes, const std::string& file) {
    refuse_utf16(bytes, file);
    if (const auto problem = find_foreign_encoding(bytes, file))
        throw LoadError({{file, problem->line, problem->message}});
}

bool is_ascii(std::string_view text) { return std::ranges::all_of(text, is_ascii_byte); }

std::string compose_accents(std::string_view text) {
    return is_ascii(text) ? std::string(text) : map_unicode(text, UTF8PROC_COMPOSE);
}

std::string fold_case(std::string_view text) { return map_unicode(text, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD); }

} // namespace tutti
