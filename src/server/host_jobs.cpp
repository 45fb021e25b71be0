#include "server/host_jobs.h"

#include "server/named_calls.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

/// A list that is allocated only if it is long.
template <class T>
class ShortList {
public:
    void push_back(T item) {
        if (size_ == short_.size()) std::ranges::move(short_, std::back_inserter(long_));
        if (size_++ < short_.size())
            short_[size_ - 1] = std::move(item);
        else
            long_.push_back(std::move(item));
    }
    std::span<T> items() { return {size_ > short_.size() ? long_.data() : short_.data(), size_}; }
    std::span<const T> items() const { return {size_ > short_.size() ? long_.data() : short_.data(), size_}; }

private:
    std::size_t size_ = 0;
    std::array<T, 2> short_{};
    std::vector<T> long_;
};

/// Covers the entities among its values, which keep them alive.
class HostJob : public ServerJob {
public:
    explicit HostJob(Values values) {
        for (Value& value : values) {
            if (auto* entity = static_cast<Entity*>(value.object()); entity && !entity->is_under_game)
                wanted_.push_back(entity);
            values_.push_back(std::move(value));
        }
    }
    virtual ~HostJob() = default;

    EntitySet wanted() const final { return wanted_.items(); }
    void discard() final { delete this; }
    void run(Entry& entry, bool is_granted) final {
        if (is_granted)
            perform(entry, values_.items());
        else
            entry.worker.instance.reporter.note(Severity::Warning, "a host's job is dropped: entity destroyed");
        delete this;
    }

private:
    virtual void perform(Entry& entry, std::span<Value> values) = 0;

    ShortList<Entity*> wanted_;
    ShortList<Value> values_;
};

class CallJob final : public HostJob {
public:
    CallJob(Callback& function, Values arguments) : HostJob(std::move(arguments)), function_(function) {}

private:
    void perform(Entry& entry, std::span<Value> arguments) override { entry.call_and_report(function_, arguments); }

    Callback& function_;
};

class NativeJob final : public HostJob {
public:
    NativeJob(Values cover, std::function<void()> action) : HostJob(std::move(cover)), action_(std::move(action)) {}

private:
    void perform(Entry& entry, std::span<Value>) override {
        try {
            action_();
        } catch (const std::exception& failure) {
            entry.worker.instance.reporter.report_exception(
                {.text = fmt::format("a host's job failed: {}", failure.what())});
        }
    }

    std::function<void()> action_;
};

} // namespace

void post_call(Instance& instance, Role role, std::string_view function, Values arguments) {
    Callback& callback = find_named(instance, role, function, arguments, true);
    instance.scheduler.post(instance.scheduler.any_worker(), *new CallJob(callback, std::move(arguments)));
}

void post_native(Instance& instance, std::span<const Ident> cover, std::function<void()> action) {
    Values entities;
    for (const Ident id : cover)
        if (entities.emplace_back(instance.directory.find(id)).is_nil())
            throw Error(fmt::format("there is no entity {}", id.value));
    instance.scheduler.post(instance.scheduler.any_worker(), *new NativeJob(std::move(entities), std::move(action)));
}

} // namespace server
} // namespace tutti
