#include <tutti/inspector.h>

#include "core/text.h"
#include "http_server.h"
#include "session.h"

#include <fmt/format.h>

namespace tutti {
namespace {

/// It outlasts the process, so that an open page can find its way back.
std::string token_of(const ProjectFiles& files) {
    const std::string path = ".toast/inspector-token";
    std::string token = inspector::random_text();
    try {
        std::string kept(files.exists(path) ? trim(files.read(path)) : "");
        if (kept.size() == token.size() && kept.find_first_not_of("0123456789abcdef") == std::string::npos) return kept;
        if (!files.exists(".toast/.gitignore")) files.write(".toast/.gitignore", "*\n");
        files.write(path, token + "\n");
    } catch (const Error&) {
        // In a folder that is read-only, the token holds for this run.
    }
    return token;
}

std::optional<int> port_of(const InspectorOptions& options) {
    constexpr int kLastPort = 65535;
    if (options.port && (*options.port < 0 || *options.port > kLastPort))
        throw Error(fmt::format("a port is from 0 to {}, not {}", kLastPort, *options.port));
    return options.port;
}

} // namespace

struct Inspector::Parts {
    Parts(World& world, Workspace* workspace, const InspectorOptions& options)
        : session(static_cast<Simulation&>(world), static_cast<Editor*>(workspace)),
          server(session, token_of(session.setup.project.files), port_of(options)) {}

    inspector::Session session;
    inspector::HttpServer server;
};

Inspector::Inspector(World& world, const InspectorOptions& options)
    : parts_(std::make_unique<Parts>(world, nullptr, options)) {}

Inspector::Inspector(Workspace& workspace, const InspectorOptions& options)
    : parts_(std::make_unique<Parts>(workspace.editor(), &workspace, options)) {}

Inspector::~Inspector() = default;

const std::string& Inspector::url() const { return parts_->server.url(); }

void Inspector::keep_tuned_values() {
    parts_->session.stage();
    if (!parts_->session.tuned.empty()) parts_->session.stop(true);
}

void Inspector::serve_until(std::chrono::steady_clock::time_point deadline) { parts_->session.serve_until(deadline); }

} // namespace tutti
