#include "errands.h"

#include <utility>

namespace tutti::inspector {

Writer Errands::run(const Work& work, Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    const auto errand = waiting_.emplace(waiting_.end());
    errand->work = &work;
    ++waiting_count_;
    has_news_ = true;
    arrived_.notify_one();
    errand->tried.wait_until(lock, deadline, [&] { return errand->is_done() || is_closed_; });
    errand->is_late = true;
    errand->tried.wait(lock, [&] { return !errand->is_running; });

    Writer result = std::move(errand->result);
    const std::exception_ptr failure = errand->failure;
    waiting_.erase(errand);
    --waiting_count_;
    if (failure) std::rethrow_exception(failure);
    return result;
}

void Errands::close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    for (Errand& errand : waiting_) errand.tried.notify_one();
}

void Errands::serve() {
    std::unique_lock lock(mutex_);
    has_news_ = false;
    // Only as many as there are now, or a busy client could keep the next frame from coming.
    std::size_t turns = waiting_.size();
    for (auto errand = waiting_.begin(); turns > 0 && errand != waiting_.end(); ++errand, --turns) {
        if (errand->is_done()) continue;
        Writer result;
        std::exception_ptr failure;
        errand->is_running = true;
        lock.unlock();
        try {
            result = (*errand->work)();
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        errand->result = std::move(result);
        errand->failure = failure;
        errand->is_running = false;
        // Waking a thread costs more than most errands do.
        if (errand->is_done() || errand->is_late) errand->tried.notify_one();
    }
}

bool Errands::await(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    return Clock::now() < deadline && arrived_.wait_until(lock, deadline, [&] { return has_news_; });
}

} // namespace tutti::inspector
