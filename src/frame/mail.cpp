#include "frame/mail.h"

#include "frame/runaway.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

Value packed(std::span<const Value> arguments) {
    return arguments.empty() ? Value() : Value(Table{{arguments.begin(), arguments.end()}});
}

} // namespace

void Mail::post(NodeId target, std::string method, std::span<const Value> arguments) {
    queue(Message{{target, std::move(method)}, packed(arguments)});
}

void Mail::emit(NodeId source, std::string signal, std::span<const Value> arguments) {
    queue(Emission{source, std::move(signal), packed(arguments)});
}

void Mail::connect(NodeId source, std::string signal, Listener listener, bool wanted) {
    queue_.push(Connection{source, std::move(signal), std::move(listener), wanted});
}

void Mail::queue(Item item) {
    if (state_ >= State::Refusing) {
        state_ = State::Refused;
        throw Runaway(describe_breeding());
    }
    // Only the one that fills it is refused, or all who came after would be taken for breeders too.
    if (queue_.push(std::move(item)) % kMostReplies == 0 && state_ == State::Delivering)
        throw Runaway(describe_breeding());
}

void Mail::deliver() {
    const Scoped delivering(state_, State::Delivering);
    std::size_t replies = 0;
    for (std::size_t link = 0; !queue_.empty(); ++link) {
        queue_.take(items_);
        for (Item& item : items_) std::visit([this](auto& held) { sort_item(held); }, item);
        // Only now, so that a task which waits for a signal in a loop hears each of several.
        for (const auto& [signal, heard_up_to] : emitted_) sweep(*signal, heard_up_to);
        emitted_.clear();
        replies += link > 0 ? messages_.size() : 0;

        if (!messages_.empty() && (link >= kLongestChain || replies > kMostReplies || messages_.size() > kMostMessages))
            end_breeding();
        else
            dispatch();
        messages_.clear();
    }
}

void Mail::end_breeding() {
    TextMap<std::size_t> counts;
    for (const Message& message : messages_) ++counts[message.to.method];
    messages_ = {*std::ranges::max_element(messages_, {}, [&](const Message& it) { return counts[it.to.method]; })};

    const Scoped refusing(state_, State::Refusing);
    dispatch();
    if (state_ == State::Refused) return;
    const Listener& to = messages_.front().to;
    journal_.write_fault({Severity::Error, "tutti", to.node ? tree_.path(to.node.slot) : "",
                          fmt::format("at \"{}\", {}", to.method, describe_breeding())});
}

std::string Mail::describe_breeding() {
    return fmt::format("posts and signals keep causing more, so the rest were dropped (a wave allows {} in a chain, {} "
                       "replies, and {} at once)",
                       kLongestChain, kMostReplies, kMostMessages);
}

void Mail::sort_item(Message& message) {
    if (!is_deaf(message.to.node)) messages_.push_back(std::move(message));
}

void Mail::sort_item(Emission& emission) {
    const auto source = is_gone(emission.source) ? signals_.end() : signals_.find(emission.source.slot);
    if (source == signals_.end()) return;
    const auto signal = source->second.find(emission.signal);
    if (signal == source->second.end()) return;

    if (messages_.size() > kMostMessages) return;
    for (const auto& [order, listener] : signal->second.listeners)
        if (!is_deaf(listener.node)) messages_.push_back({listener, emission.arguments});
    emitted_[&signal->second] = connections_made_;
}

void Mail::sort_item(Connection& connection) {
    if (is_gone(connection.source) || is_gone(connection.listener.node)) return;
    Signal& signal = signals_[connection.source.slot][connection.signal];
    if (!connection.wanted) return disconnect(signal, connection.listener);
    const auto [known, is_new] =
        signal.order_of.try_emplace(Signal::identity(connection.listener), ++connections_made_);
    if (!is_new) return;
    signal.listeners.emplace(known->second, std::move(connection.listener));
    if (signal.listeners.size() > signal.sweep_size) sweep(signal, 0);
}

void Mail::disconnect(Signal& signal, const Listener& listener) {
    auto known = signal.order_of.lower_bound(Signal::identity(listener));
    while (known != signal.order_of.end() && std::get<NodeId>(known->first) == listener.node) {
        const Listener& connected = signal.listeners[known->second];
        if (connected.token == 0 && (listener.method.empty() || listener.method == connected.method)) {
            signal.listeners.erase(known->second);
            known = signal.order_of.erase(known);
        } else {
            ++known;
        }
    }
}

void Mail::sweep(Signal& signal, std::uint64_t heard_up_to) const {
    std::erase_if(signal.listeners, [&](const auto& entry) {
        const Listener& listener = entry.second;
        const bool is_over = is_gone(listener.node) || (listener.token != 0 && entry.first <= heard_up_to);
        if (is_over) signal.order_of.erase(Signal::identity(listener));
        return is_over;
    });
    signal.sweep_size = 2 * signal.listeners.size();
}

void Mail::dispatch() {
    const bool is_wave = messages_.size() >= kMessagesWorthAWave;
    wave_.clear();
    for (std::uint32_t entry = 1; entry <= messages_.size(); ++entry) {
        const Message& next = message(entry);
        const Slot node = next.to.node.slot;
        if (next.to.callback)
            call_back(next);
        else if (is_wave)
            wave_.batch_like(batcher_.pattern_for(node, Calls::Kind::Message)).append(entry, node);
        else
            runner_.run_one(batcher_.pattern_for(node, Calls::Kind::Message), entry, node);
    }
    runner_.run(wave_);
}

void Mail::call_back(const Message& message) {
    const auto running = runner_.enter();
    journal_.attempt([&] { (*message.to.callback)(message.values()); },
                     [&] { return LogLine{.node = message.to.node ? tree_.path(message.to.node.slot) : ""}; });
}

} // namespace tutti
