// The floor: the workloads with no script at all, as objects that each take one virtual call a frame.
#include "contender/contender.h"
#include "plain/workloads.h"

#include <stdexcept>

namespace tutti::bench::plain {
namespace {

class Actor {
public:
    virtual ~Actor() = default;
    virtual void tick(const Transform& player) = 0;
    virtual void add_to(Checksum& sum) const = 0;
};

template <class Workload>
class ActorOf final : public Actor {
public:
    explicit ActorOf(int number) { workload_.init(number); }

    void tick(const Transform& player) override { workload_.tick(player); }
    void add_to(Checksum& sum) const override {
        add_transform(sum, workload_.position, workload_.rotation);
        sum.variables += workload_.variables();
    }

private:
    Workload workload_;
};

std::unique_ptr<Actor> make_actor(std::string_view workload, int number) {
    if (workload == "idle") return std::make_unique<ActorOf<Idle>>(number);
    if (workload == "regen") return std::make_unique<ActorOf<Regen>>(number);
    if (workload == "mover") return std::make_unique<ActorOf<Mover>>(number);
    if (workload == "spinner") return std::make_unique<ActorOf<Spinner>>(number);
    if (workload == "chaser") return std::make_unique<ActorOf<Chaser>>(number);
    if (workload == "guard") return std::make_unique<ActorOf<Guard>>(number);
    if (workload == "looter") return std::make_unique<ActorOf<Looter>>(number);
    if (workload == "turret") return std::make_unique<ActorOf<Turret>>(number);
    throw std::runtime_error(std::string(workload) + " is not written in C++");
}

class Host final : public Contender {
public:
    explicit Host(const Trial& trial) {
        for (const Group& group : trial.scene.groups) {
            auto& actors = groups_[group.name];
            for (int number = 1; number <= group.count; ++number) actors.push_back(make_actor(group.name, number));
        }
    }

    void step() override {
        for (const auto& [name, actors] : groups_)
            for (const auto& actor : actors) actor->tick(player_);
    }

    Checksums checksums() override {
        Checksums sums;
        for (const auto& [name, actors] : groups_)
            for (const auto& actor : actors) actor->add_to(sums[name]);
        return sums;
    }

private:
    Transform player_;
    std::map<std::string, std::vector<std::unique_ptr<Actor>>> groups_;
};

} // namespace
} // namespace tutti::bench::plain

int main(int argc, char** argv) { return tutti::bench::run_trial<tutti::bench::plain::Host>(argc, argv); }
