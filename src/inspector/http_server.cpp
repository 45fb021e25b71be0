#include "http_server.h"

#include "api.h"
#include "page/embedded.h"
#include "session.h"

#include <fmt/format.h>
#include <httplib.h>
#include <openssl/crypto.h>

namespace tutti::inspector {
namespace {

using namespace std::chrono_literals;

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kFirstPort = 7420, kPortsToTry = 20;
constexpr std::size_t kLargestBody = 1U << 20U;
constexpr int kMostStreams = 8, kThreads = kMostStreams + 12;
constexpr auto kStreamPeriod = 100ms;
constexpr std::string_view kApi = "/api/";

/// Another site can point a name of its own at this machine, but it cannot make a browser send one of these.
bool is_loopback(std::string_view host) {
    const std::size_t colon = host.rfind(':');
    if (colon != std::string_view::npos && host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos)
        host = host.substr(0, colon);
    return host == kLoopback || host == "localhost" || host == "[::1]";
}

const EmbeddedFile* page_file(const std::string& path) {
    const auto files = page::embedded_files();
    const auto file = std::ranges::find(files, path == "/" ? "index.html" : path.substr(1), &EmbeddedFile::name);
    return file == files.end() ? nullptr : &*file;
}

std::string type_of(std::string_view name) {
    return fmt::format("text/{}; charset=utf-8",
                       name.ends_with(".js") ? "javascript" : name.substr(name.rfind('.') + 1));
}

void send(httplib::Response& response, Reply reply) {
    response.status = static_cast<int>(reply.status);
    response.set_header("Content-Type", reply.type);
    response.body = std::move(reply.body);
}

/// Returns whether `action` threw nothing.
template <class Action>
bool attempt(httplib::Response& response, const Action& action) {
    try {
        action();
        return true;
    } catch (const std::exception&) {
        send(response, reply_to_exception());
        return false;
    }
}

std::string read_body(const httplib::Request& request, const httplib::ContentReader& reader) {
    if (request.is_multipart_form_data()) throw Error("the body must be JSON");
    std::string body;
    // With neither header the library would wait for the connection to end.
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) return body;
    const bool is_whole =
        reader([&](const char* bytes, std::size_t size) { return body.append(bytes, size).size() <= kLargestBody; });
    if (body.size() > kLargestBody) throw Rejection(Status::TooLarge, "a body may have 1 MiB");
    if (!is_whole) throw Error("the body broke off");
    return body;
}

} // namespace

class HttpServer::Listener : httplib::Server {
public:
    Listener(Session& session, std::string token, std::optional<int> wanted_port)
        : session_(session), token_(std::move(token)) {
        configure();
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            return attempt(response, [&] { admit(request); }) ? HandlerResponse::Unhandled : HandlerResponse::Handled;
        });
        Get(".*", [this](const httplib::Request& request, httplib::Response& response) {
            attempt(response, [&] { get(request, response); });
        });
        Post(".*", [this](const httplib::Request& request, httplib::Response& response,
                          const httplib::ContentReader& reader) {
            attempt(response, [&] { send(response, command(session_, name_in(request), read_body(request, reader))); });
        });

        port = bind(wanted_port);
        ::listen(svr_sock_, SOMAXCONN); // The library leaves room for only five to wait.
        thread_ = std::thread([this] { listen_after_bind(); });
        while (!is_running()) std::this_thread::yield(); // Until then `stop` would do nothing.
    }

    ~Listener() override {
        session_.errands.close();
        stop();
        thread_.join();
    }

    int port = 0;

private:
    void configure() {
        new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
        // The default is SO_REUSEPORT, with which two inspectors would share a port.
        set_socket_options([](int socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        // One request a connection: an idle one would hold a thread, and a refused body must not pass for a request.
        set_keep_alive_max_count(1);
        set_keep_alive_timeout(1);
        set_tcp_nodelay(true);
        set_default_headers(
            {{"Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
             {"X-Content-Type-Options", "nosniff"},
             {"Cross-Origin-Resource-Policy", "same-origin"},
             {"Referrer-Policy", "same-origin"},
             {"Cache-Control", "no-store"}});
    }

    int bind(std::optional<int> wanted) {
        for (int next = kFirstPort; !wanted && next < kFirstPort + kPortsToTry; ++next)
            if (bind_to_port(kLoopback, next)) return next;
        const int fixed = wanted.value_or(0);
        const int bound = fixed == 0 ? bind_to_any_port(kLoopback) : bind_to_port(kLoopback, fixed) ? fixed : -1;
        if (bound < 0)
            throw Error(fmt::format("the inspector cannot listen on {}:{}: {}", kLoopback, fixed,
                                    std::generic_category().message(errno)));
        return bound;
    }

    void admit(const httplib::Request& request) const {
        // Compressing a large answer takes seconds and gains nothing here, and nobody needs a part of one.
        auto& changeable = const_cast<httplib::Request&>(request);
        changeable.headers.erase("Accept-Encoding");
        changeable.ranges.clear();

        const std::string host = request.get_header_value("Host");
        if (!is_loopback(host)) throw Rejection(Status::Forbidden, "Host must be 127.0.0.1 or localhost");
        if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
            throw Rejection(Status::Forbidden, "other sites cannot use the inspector");
        // The page's script and style are the same for everyone, and a browser asks for them without the token.
        const bool is_public = request.path == "/app.js" || request.path == "/app.css";
        if (!is_public && !is_token(request.get_param_value("token")) &&
            !is_token(request.get_header_value("Authorization"), "Bearer "))
            throw Rejection(Status::NoToken, "the token is missing or wrong; use the address that tutti printed");
        if (request.method != "GET" && request.method != "POST")
            throw Rejection(Status::WrongMethod, "use GET or POST");
    }

    bool is_token(const std::string& given, const std::string& prefix = {}) const {
        const std::string wanted = prefix + token_;
        return given.size() == wanted.size() && CRYPTO_memcmp(given.data(), wanted.data(), wanted.size()) == 0;
    }

    static std::string name_in(const httplib::Request& request) {
        if (!request.path.starts_with(kApi)) throw Rejection(Status::NotFound, "there is no such address");
        return request.path.substr(kApi.size());
    }

    void get(const httplib::Request& request, httplib::Response& response) {
        if (const EmbeddedFile* file = request.path.starts_with('/') ? page_file(request.path) : nullptr)
            return send(response, {std::string(file->text), type_of(file->name)});
        const std::string name = name_in(request);
        if (name != "events") return send(response, ask(session_, name, request.params));

        auto events = std::make_shared<EventStream>(session_, request.params);
        if (++streams_ > kMostStreams) {
            --streams_;
            throw Rejection(Status::TooMany, fmt::format("{} event streams are open already", kMostStreams));
        }
        const auto provide = [events](std::size_t, httplib::DataSink& sink) {
            const Clock::time_point start = Clock::now();
            try {
                const std::string text = events->poll();
                if (!text.empty() && !sink.write(text.data(), text.size())) return false;
            } catch (const std::exception&) {
                return false; // A host's getter has thrown, and the library would let that end the process.
            }
            std::this_thread::sleep_until(start + kStreamPeriod);
            return sink.is_writable();
        };
        response.set_chunked_content_provider("text/event-stream", provide, [this](bool) { --streams_; });
    }

    Session& session_;
    std::string token_;
    std::atomic<int> streams_ = 0;
    std::thread thread_;
};

HttpServer::HttpServer(Session& session, std::string token, std::optional<int> port)
    : listener_(std::make_unique<Listener>(session, token, port)),
      url_(fmt::format("http://{}:{}/?token={}", kLoopback, listener_->port, token)) {}

HttpServer::~HttpServer() = default;

} // namespace tutti::inspector
