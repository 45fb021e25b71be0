#pragma once

#include <memory>
#include <optional>
#include <string>

namespace tutti::inspector {

class Session;

/// Serves the page and the API on loopback, on threads of its own, to those who have the token.
class HttpServer {
public:
    /// Throws Error if it cannot listen.
    HttpServer(Session& session, std::string token, std::optional<int> port);
    ~HttpServer();

    const std::string& url() const { return url_; }

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
    std::string url_;
};

} // namespace tutti::inspector
