#include "server/host.h"

#include <future>
#include <thread>

#include <gtest/gtest.h>

namespace tutti::test {
namespace {

constexpr std::chrono::seconds kLongestWait{30};
constexpr std::chrono::seconds kLongestRun{90};

} // namespace

int Signals::raise(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    return ++counts_[name];
}

int Signals::count(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    return counts_.contains(name) ? counts_.at(name) : 0;
}

void Signals::await(const std::string& name, int wanted) const {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, kLongestWait, [&] { return counts_.contains(name) && counts_.at(name) >= wanted; }))
        throw Error("waited in vain for \"" + name + '"');
}

Host::Host(const std::filesystem::path& project, int workers)
    : options{.project = project, .workers = workers, .database = "memory", .exit_when_idle = true, .log = log.sink()} {
    Extensions& natives = options.extensions;
    natives.function("int32 Test::Raise(string name)", [this](const std::string& name) { return signals.raise(name); });
    natives.function("int32 Test::Count(string name)", [this](const std::string& name) { return signals.count(name); });
    natives.function("void Test::Await(string name)", [this](const std::string& name) { signals.await(name); });
    natives.function("void Test::AwaitCount(string name, int32 count)",
                     [this](const std::string& name, int count) { signals.await(name, count); });
    natives.function("void Test::CallAdmin(string name)",
                     [this](const std::string& name) { server().call_admin(name); });
    natives.function("void Test::CallAdminOn(string name, ident entity)",
                     [this](const std::string& name, Ident entity) { server().call_admin(name, {entity}); });
}

Server& Host::server() { return server_ ? *server_ : server_.emplace(options); }

bool Host::run() {
    Server& running = server();
    std::promise<void> ended;
    const std::jthread watchdog([&running, end = ended.get_future()] {
        if (end.wait_for(kLongestRun) == std::future_status::ready) return;
        ADD_FAILURE() << "the server did not end by itself";
        running.request_quit(false);
    });
    const bool succeeded = running.run();
    ended.set_value();
    return succeeded;
}

std::vector<std::string> Host::printed() const {
    std::vector<std::string> texts;
    for (const LogLine& line : log.lines)
        if (line.severity == Severity::Info && line.sink.empty()) texts.push_back(line.text);
    return texts;
}

Log Host::problems() const {
    Log found = log;
    std::erase_if(found.lines, [](const LogLine& line) { return line.severity < Severity::Warning; });
    return found;
}

} // namespace tutti::test
