#include "errands.h"

#include <utility>

namespace tutti::inspector {

Writer Errands::run(const Work& work, Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    const auto errand = waiting_.insert(waiting_.end(), {&work});
    ++waiting_count_;
    has_news_ = true;
    arrived_.notify_one();
    tried_.wait_until(lock, deadline, [&] { return errand->is_done() || is_closed_; });
    tried_.wait(lock, [&] { return !errand->is_running; });

    Errand outcome = std::move(*errand);
    waiting_.erase(errand);
    --waiting_count_;
    if (outcome.failure) std::rethrow_exception(outcome.failure);
    return std::move(outcome.result);
}

void Errands::close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    tried_.notify_all();
}

void Errands::serve() {
    std::unique_lock lock(mutex_);
    has_news_ = false;
    // Only as many as there are now, or a busy client could keep the next frame from coming.
    std::size_t turns = waiting_.size();
    for (auto errand = waiting_.begin(); turns > 0 && errand != waiting_.end(); ++errand, --turns) {
        if (errand->is_done()) continue;
        Errand outcome{errand->work};
        errand->is_running = true;
        lock.unlock();
        try {
            outcome.result = (*outcome.work)();
        } catch (...) {
            outcome.failure = std::current_exception();
        }
        lock.lock();
        *errand = std::move(outcome);
        tried_.notify_all();
    }
}

bool Errands::await(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    return Clock::now() < deadline && arrived_.wait_until(lock, deadline, [&] { return has_news_; });
}

} // namespace tutti::inspector
