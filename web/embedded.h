#pragma once

#include "core/embedded_file.h"

#include <span>

namespace tutti::page {

/// The inspector's page: index.html, app.js and app.css. A build without npm has only an index.html that says so.
std::span<const EmbeddedFile> embedded_files();

} // namespace tutti::page
