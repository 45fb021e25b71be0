// Users' text and file names are UTF-8.
#pragma once

#include <tutti/diagnostic.h>

#include <optional>

namespace tutti {

/// Throws LoadError for a file in UTF-16, with or without a byte order mark.
void refuse_utf16(std::string_view bytes, const std::string& file);
/// The first line that is not UTF-8, as a warning.
std::optional<Diagnostic> find_foreign_encoding(std::string_view bytes, const std::string& file);
/// Throws LoadError, which names the cause.
void require_utf8(std::string_view bytes, const std::string& file);

bool is_ascii(std::string_view text);

// These two give back unchanged what is not UTF-8.
/// With "é" as one character, as most systems write it, rather than as a letter and an accent, as macOS may.
std::string compose_accents(std::string_view text);
/// The same for texts that differ only in letter case or in how accents are written.
std::string fold_case(std::string_view text);

} // namespace tutti
