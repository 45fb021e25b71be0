#pragma once

#include "frame/wave_runner.h"

#include <variant>

namespace tutti {

/// Who hears a signal, or gets a post.
struct Listener {
    NodeId node;        ///< Unset for a host that listens to an event.
    std::string method; ///< Called as by `call`, unless there is a callback or a token.
    std::shared_ptr<const Handler> callback;
    std::uint32_t token = 0; ///< Names a task of the node's lane, which waits for one signal only.
};

struct Message {
    Listener to;
    Value arguments; ///< A table of them, which all who hear one signal share.

    std::span<const Value> values() const {
        return arguments.is_nil() ? std::span<const Value>() : arguments.table().items;
    }
};

/// Posts, signals and events. An event is a signal that has no source.
///
/// All of it is queued in one order, connections too, so a signal reaches exactly those who were connected when it
/// was emitted. It is delivered when the wave ends.
class Mail {
public:
    Mail(const Tree& tree, Roster& roster, const Batcher& batcher, WaveRunner& runner, Journal& journal)
        : tree_(tree), roster_(roster), batcher_(batcher), runner_(runner), journal_(journal), queue_(roster) {}

    void post(NodeId target, std::string method, std::span<const Value> arguments);
    void emit(NodeId source, std::string signal, std::span<const Value> arguments);
    void connect(NodeId source, std::string signal, Listener listener, bool wanted = true);

    void merge() { queue_.merge(); }
    bool empty() const { return queue_.empty(); }
    /// Delivers all that is queued, and all that this causes to be. Not from within a call.
    void deliver();
    /// A message of the running wave.
    const Message& message(std::uint32_t entry) const { return messages_[entry - 1]; }
    bool has_listeners(NodeId source) const { return signals_.contains(source.slot); }
    void erase(NodeId node) { signals_.erase(node.slot); }

private:
    /// Fewer than this are delivered one by one on the frame thread, in exactly the order made.
    static constexpr std::size_t kMessagesWorthAWave = 64;
    static constexpr std::size_t kLongestChain = 100'000;
    static constexpr std::size_t kMostReplies = 1'000'000;
    static constexpr std::size_t kMostMessages = 8'000'000;

    struct Emission {
        NodeId source;
        std::string signal;
        Value arguments;
    };
    struct Connection {
        NodeId source;
        std::string signal;
        Listener listener;
        bool wanted;
    };
    using Item = std::variant<Message, Emission, Connection>;

    /// Its listeners, in the order that they connected, each once.
    struct Signal {
        using Identity = std::tuple<NodeId, std::string, const Handler*, std::uint32_t>;
        std::map<std::uint64_t, Listener> listeners;
        std::map<Identity, std::uint64_t> order_of;
        std::size_t sweep_size = 0;

        static Identity identity(const Listener& of) { return {of.node, of.method, of.callback.get(), of.token}; }
    };

    enum class State : std::uint8_t { Idle, Delivering, Refusing, Refused };

    /// Throws Runaway.
    void queue(Item item);
    /// Drops the messages but for one of the commonest kind, whose handler is stopped if it sends another.
    void end_breeding();
    static std::string describe_breeding();
    void sort_item(Message& message);
    void sort_item(Emission& emission);
    void sort_item(Connection& connection);
    bool is_gone(NodeId node) const { return node && !tree_.contains(node); }
    bool is_deaf(NodeId node) const { return is_gone(node) || roster_[node.slot].dying; }
    static void disconnect(Signal& signal, const Listener& listener);
    /// Drops the listeners that are gone, and the tasks that had connected by `heard_up_to`.
    void sweep(Signal& signal, std::uint64_t heard_up_to) const;
    void dispatch();
    void call_back(const Message& message);

    const Tree& tree_;
    const Roster& roster_;
    const Batcher& batcher_;
    WaveRunner& runner_;
    Journal& journal_;
    LaneQueue<Item> queue_;
    std::vector<Item> items_;
    std::vector<Message> messages_;
    std::unordered_map<Slot, TextMap<Signal>> signals_;
    std::unordered_map<Signal*, std::uint64_t> emitted_;
    std::uint64_t connections_made_ = 0;
    State state_ = State::Idle;
    Wave wave_;
};

} // namespace tutti
