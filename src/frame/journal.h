#pragma once

#include "frame/lane_queue.h"

#include <deque>
#include <map>
#include <set>

namespace tutti {

/// The last lines of a log, for a tool that starts to look later.
struct LogHistory {
    static constexpr std::size_t kMostLines = 2000;
    static constexpr std::size_t kLongestText = 8000;

    void add(LogLine line);

    std::deque<LogLine> lines;
    std::uint64_t total = 0; ///< Of all lines so far.
};

/// A world's log. Its lines reach the sink in the same order for any number of workers.
class Journal {
public:
    Journal(Roster& roster, LogSink sink) : queue_(roster), sink_(std::move(sink)) {}

    void write(LogLine line) { queue_.push({std::move(line), false}); }
    /// A call that failed. One that has failed in the same way before is only counted.
    void write_fault(LogLine line) { queue_.push({std::move(line), true}); }
    /// Runs a host's function, and logs what it throws. `describe` gives the line's node and place, if that happens.
    template <class Action, class Describe>
    void attempt(const Action& action, const Describe& describe) {
        try {
            action();
        } catch (const std::exception& failure) {
            write_exception(failure, describe());
        }
    }
    /// Logs a problem in a file, unless it has been before. Not for use in a round.
    void report(const Diagnostic& problem);
    /// Reports an Error that `action` throws as a problem with `file`. Returns whether it threw none.
    bool attempt_file(const std::string& file, const std::function<void()>& action);
    /// The file has changed, so its problems and faults are news again.
    void forget(const std::string& file);
    /// Logs that a file's new version is in use, and forgets the problems of the old.
    void note_reloaded(const std::string& file);

    void merge() { queue_.merge(); }
    void flush();
    /// Says how often each fault was repeated.
    void summarize();
    std::uint64_t fault_count() const { return fault_count_; }

    std::shared_ptr<LogHistory> history = std::make_shared<LogHistory>(); ///< Worlds may share one.

private:
    /// A message that holds a changing number would otherwise never repeat.
    static constexpr std::size_t kMostMessagesPerPlace = 20;

    struct Entry {
        LogLine line;
        bool is_fault = false;
    };
    struct Place {
        std::vector<LogLine> faults;
        std::uint64_t repeats = 0;
    };
    void write_exception(const std::exception& failure, LogLine line);
    bool is_repeat(const LogLine& fault);

    LaneQueue<Entry> queue_;
    LogSink sink_;
    std::vector<Entry> entries_;
    std::map<std::pair<std::string, int>, Place> places_;
    std::set<std::string> reported_;
    std::uint64_t fault_count_ = 0;
};

} // namespace tutti
