#pragma once

#include <tutti/log.h>

#include <atomic>
#include <mutex>

namespace tutti {
inline namespace server {

/// A server's log. Any thread may use it.
class Reporter {
public:
    explicit Reporter(LogSink sink) : sink_(std::move(sink)) {}

    /// Exactly that text.
    void print(std::string text, Severity severity = Severity::Info) {
        write({.severity = severity, .text = std::move(text)});
    }
    void note(Severity severity, std::string text) { write({severity, "tutti", {}, std::move(text)}); }
    void report_exception(LogLine line) {
        line.severity = Severity::Error;
        line.sink = "tutti";
        ++exceptions_;
        write(line);
    }

    int exception_count() const { return exceptions_; }

private:
    void write(const LogLine& line) {
        const std::scoped_lock lock(mutex_);
        sink_({&line, 1});
    }

    std::mutex mutex_;
    LogSink sink_;
    std::atomic<int> exceptions_{0};
};

} // namespace server
} // namespace tutti
