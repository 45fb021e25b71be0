// Holds one lane's scripts to the project's limits. watchdog.lua is the other end.
#pragma once

#include "core/scoped.h"
#include "frame/roster.h"

struct lua_State;

namespace tutti::lua {

class LuaLane;

/// Adds up the processor time of the calling thread, which stands still while that is kept waiting for any reason.
class Stopwatch {
public:
    /// The first lap starts it. A lap counts for at most `longest`, since a virtual machine that was paused may put
    /// the pause down to the thread.
    void lap(double longest);
    /// The time until the next lap does not count.
    void pause() { last_.reset(); }
    double seconds() const { return seconds_; }

private:
    std::optional<double> last_;
    double seconds_ = 0;
};

/// A script that has been stopped, while its call unwinds.
struct Stop {
    ScriptError error;
    const lua_State* thread; ///< The last whose stack the error holds.
    LuaLane* lane;
    InstanceId instance; ///< 0 in a module's file.
};

/// What one call from the engine has used, together with all that it calls on any lane.
struct Account {
    Stopwatch time;
    std::size_t bytes_sent = 0;
    std::unique_ptr<Stop> stop;
};

class Warden {
public:
    /// Lasts for as long as C++ is in the lane.
    class Visit {
    public:
        /// Its calls go to the account of the script that is waiting for them, if there is one, unless they are apart.
        Visit(Warden& warden, bool is_apart);
        ~Visit() { warden_.visit_ = outer_; }
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;

        bool has_own_account() const { return !shared_; }

    private:
        friend class Warden;
        Warden& warden_;
        Visit* outer_;
        Account* shared_;
        Account own_;
        std::int32_t cursor_ = 0; ///< The call that `own_` is for.
    };

    /// Lasts for as long as a script waits for C++ that may run other scripts.
    class Wait {
    public:
        explicit Wait(Warden& warden);
        /// Throws Runaway if the script is not to go on.
        void end() const;

    private:
        Warden& warden_;
        Account& account_;
        Scoped<Account*> lent_;
        Scoped<bool> may_refuse_;
        std::uint32_t beats_;
    };

    explicit Warden(LuaLane& lane);
    ~Warden();
    Warden(const Warden&) = delete;
    Warden& operator=(const Warden&) = delete;

    /// A script in `thread` has found the lane's age due, or has had a call return while it was overdue. Gives the
    /// error that it must raise, if any.
    std::string attend(lua_State* thread, bool has_returned);
    /// For C++ that may take for ever. Throws Runaway once the call's time is up.
    void check_time();
    /// Whether the call may hand C++ this much more.
    bool admits_sending(std::size_t bytes);
    static std::string describe_sending();

    /// From here on, nothing that the call does can keep it from unwinding.
    void stop(lua_State* thread, const std::string& reason);
    Stop* stopping() { return account().stop.get(); }
    /// The call has unwound. Switches off the script that was stopped, or else `fallback`, and says so in `error`.
    /// Returns that script's node.
    Slot settle(ScriptError& error, InstanceId fallback);
    /// After a batch in which the heap's alarm was raised, and `last` was called last.
    void review_memory(lua_State* main, InstanceId last);
    /// Switches off, on this lane too, the scripts that have been stopped too often on any.
    void heed_stops();

private:
    Account& account();
    bool is_overdue(const Account& account, double share = 1) const;
    std::string describe_overdue() const;
    /// Collects the garbage. Gives an error if what is left is over the limit, and has grown since the last.
    std::string weigh(lua_State* thread, InstanceId running);
    std::string switch_off(InstanceId instance);

    LuaLane& lane_;
    double limit_seconds_;
    Visit* visit_ = nullptr;
    std::size_t stops_heeded_ = 0;

    std::size_t tolerated_bytes_ = 0;
    /// The script that the last errors for memory went to, and how many in a row.
    std::uint32_t hoarder_ = 0;
    int strikes_ = 0;
};

} // namespace tutti::lua
