// Where the nodes are, for the 3D view.
#include "core/true_scale.h"
#include "routes.h"
#include "scene/transform.h"

namespace tutti::inspector {
namespace {

enum class Shape : std::uint8_t { None, Sphere, Box, Capsule };
constexpr std::array<std::string_view, 4> kShapeNames{"", "sphere", "box", "capsule"};

/// As the binary format has it.
struct Pose {
    double id = 0;
    Vec3 position;
    Vec4 rotation;
    Vec3 scale;
    Vec3 size{0};
    Shape shape = Shape::None;
    bool is_sleeping = false;
    std::uint16_t unused = 0;
};
static_assert(sizeof(Pose) == 64);

/// A body is known by its fields, so that a host's own are drawn too.
class BodyFields {
public:
    explicit BodyFields(const TypeInfo& type)
        : shape_(find(type, "shape", Kind::String)), radius_(find(type, "radius", Kind::Number)),
          size_(find(type, "size", Kind::Vec3)), sleeping_(find(type, "sleeping", Kind::Bool)) {}

    void describe(Node* node, const Transform& place, Pose& pose) const {
        if (!shape_) return;
        pose.scale = with_true_scale(node, place).scale;
        const auto* const name = std::ranges::find(kShapeNames, shape_->get(node).as<std::string>());
        pose.shape = name == kShapeNames.end() ? Shape::None : static_cast<Shape>(name - kShapeNames.begin());
        pose.is_sleeping = sleeping_ && sleeping_->get(node).as<bool>();
        pose.size = size_ ? size_->get(node).as<Vec3>() : Vec3(1);
        if (pose.shape == Shape::Box) return;

        // What is round stays round under any scale.
        const Vec3 scale = glm::max(glm::abs(pose.scale), Vec3(std::numeric_limits<float>::epsilon()));
        const float stretch = std::max({scale.x, scale.y, pose.shape == Shape::Sphere ? scale.z : 0});
        const float width = 2 * stretch * (radius_ ? static_cast<float>(radius_->get(node).number()) : 0.5F);
        const float height = pose.shape == Shape::Sphere ? width : std::max(width, pose.size.z * scale.z);
        pose.size = Vec3(width, width, height) / scale;
    }

private:
    static const Field* find(const TypeInfo& type, std::string_view name, Kind kind) {
        const Field* field = type.find_field(name);
        return field && field->type.kind == kind && !field->type.array ? field : nullptr;
    }

    const Field *shape_, *radius_, *size_, *sleeping_;
};

std::vector<Pose> gather(const Stage& stage) {
    const Tree& tree = stage.world.tree;
    std::vector<BodyFields> bodies;
    for (const TypeInfo& type : stage.world.types().all()) bodies.emplace_back(type);
    std::vector<Pose> poses;
    poses.reserve(tree.size());

    struct Level {
        Slot node = 0;
        Transform place;
        bool is_stretched = false; ///< At or above it, so transforms no longer compose from the top down.
    };
    std::vector<Level> above{Level()}; // The path down to the node.
    for (const Slot root : {tree.world_root, tree.global_root})
        for (Slot slot = root; slot; slot = tree.next_below(root, slot, tree[slot].enabled)) {
            const NodeRecord& node = tree[slot];
            while (above.back().node != node.parent) above.pop_back();
            auto [parent, place, is_stretched] = above.back();
            if (node.is_spatial && node.enabled) {
                const Transform own = static_cast<const Node3D&>(*node.object).transform();
                place = is_stretched ? world_transform(tree, slot) : place * own;
                is_stretched |= own.scale != Vec3(own.scale.x);
                const Quat& turn = place.rotation;
                poses.push_back({static_cast<double>(stage.ticket_of(slot)), place.position,
                                 Vec4(turn.x, turn.y, turn.z, turn.w), place.scale});
                bodies[node.type->index].describe(node.object, place, poses.back());
            }
            if (node.first_child) above.push_back({slot, place, is_stretched});
        }
    return poses;
}

Json pose_json(const Pose& pose) {
    Json json{{"id", static_cast<Ticket>(pose.id)},
              {"position", value_json(pose.position)},
              {"rotation", value_json(pose.rotation)},
              {"scale", value_json(pose.scale)}};
    if (pose.shape != Shape::None)
        json.update(Json{{"shape", kShapeNames[static_cast<std::size_t>(pose.shape)]},
                         {"size", value_json(pose.size)},
                         {"sleeping", pose.is_sleeping}});
    return json;
}

} // namespace

Writer poses_of(const Stage& stage, bool as_binary) {
    return [poses = gather(stage), as_binary]() -> Reply {
        if (as_binary)
            return {{reinterpret_cast<const char*>(poses.data()), poses.size() * sizeof(Pose)},
                    "application/octet-stream"};
        Json list = Json::array();
        for (const Pose& pose : poses) list.push_back(pose_json(pose));
        return {to_text({{"poses", std::move(list)}})};
    };
}

} // namespace tutti::inspector
