#include "frame/journal.h"

#include "project/document.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {

void LogHistory::add(LogLine line) {
    if (line.text.size() > kLongestText) line.text = line.text.substr(0, kLongestText) + "...";
    if (lines.size() == kMostLines) lines.pop_front();
    lines.push_back(std::move(line));
    ++total;
}

void Journal::report(const Diagnostic& problem) {
    if (!reported_.insert(to_string(problem)).second) return;
    if (problem.severity == Severity::Error) ++fault_count_;
    write({problem.severity, "tutti", {}, problem.message, problem.file, problem.line});
}

bool Journal::attempt_file(const std::string& file, const std::function<void()>& action) {
    Diagnostics problems;
    ElementReader(file, problems).attempt(0, action);
    for (const Diagnostic& problem : problems) report(problem);
    return problems.empty();
}

void Journal::forget(const std::string& file) {
    std::erase_if(reported_, [prefix = file + ':'](const std::string& problem) { return problem.starts_with(prefix); });
    for (auto& [where, place] : places_)
        if (where.first == file) place.faults.clear();
}

void Journal::note_reloaded(const std::string& file) {
    forget(file);
    write({Severity::Info, "tutti", {}, "reloaded " + file});
}

void Journal::write_exception(const std::exception& failure, LogLine line) {
    line.severity = Severity::Error;
    line.sink = "tutti";
    line.text = failure.what();
    if (const auto* raised = dynamic_cast<const ScriptError*>(&failure))
        line.file = raised->file, line.line = raised->line, line.stack = raised->stack;
    write_fault(std::move(line));
}

void Journal::flush() {
    if (queue_.empty()) return;
    queue_.take(entries_);
    std::vector<LogLine> lines;
    for (Entry& entry : entries_) {
        fault_count_ += entry.is_fault ? 1 : 0;
        if (!entry.is_fault || !is_repeat(entry.line)) lines.push_back(std::move(entry.line));
    }
    if (sink_ && !lines.empty()) sink_(lines);
    for (LogLine& line : lines) history->add(std::move(line));
}

bool Journal::is_repeat(const LogLine& fault) {
    Place& place = places_[{fault.file, fault.line}];
    const bool is_new = std::ranges::count(place.faults, fault.text, &LogLine::text) == 0;
    if (is_new && place.faults.size() < kMostMessagesPerPlace) return place.faults.push_back(fault), false;
    ++place.repeats;
    return true;
}

void Journal::summarize() {
    flush();
    for (const auto& [where, place] : std::exchange(places_, {}))
        if (place.repeats > 0)
            write({Severity::Warning,
                   "tutti",
                   {},
                   fmt::format("the error here was repeated {} more time{}", place.repeats,
                               place.repeats == 1 ? "" : "s"),
                   where.first,
                   where.second});
    flush();
}

} // namespace tutti
